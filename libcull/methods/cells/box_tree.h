#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <span>
#include <vector>

namespace cull {

/// A hierarchy over boxes, known by their index, from which they can be taken one by one. Queries
/// are in floats, and may also give boxes that they miss by a millionth of the whole.
class BoxTree {
 public:
  BoxTree() = default;
  /// Empty boxes are left out.
  explicit BoxTree(std::span<const Eigen::AlignedBox3d> boxes);

  void remove(uint32_t index);

  /// `visit(index)` returns whether to go on, and so does this.
  template <class Visit>
  bool for_each_touching(const Eigen::AlignedBox3d& box, const Visit& visit) const {
    const Eigen::Array4f low = local(box.min());
    const Eigen::Array4f high = local(box.max());
    return search(
        [&](const Node& node) { return (node.high.min(high) - node.low.max(low)).minCoeff() >= 0; },
        visit);
  }

  /// The same for the points origin + t * direction, with t from 0 to `far`.
  template <class Visit>
  bool for_each_along(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction, double far,
                      const Visit& visit) const {
    const Eigen::Array4f start = local(origin);
    Eigen::Array4f pace = Eigen::Array4f::Ones();
    for (int axis = 0; axis < 3; ++axis) {
      pace[axis] =
          std::abs(direction[axis]) > 1e-18 ? static_cast<float>(1 / direction[axis]) : 1e18F;
    }
    // Every node's fourth lane runs from 0 to 1, so here it gives the ray's own range.
    pace[3] = static_cast<float>(far);
    return search(
        [&](const Node& node) {
          const Eigen::Array4f at_low = (node.low - start) * pace;
          const Eigen::Array4f at_high = (node.high - start) * pace;
          return at_low.min(at_high).maxCoeff() <= at_low.max(at_high).minCoeff() &&
                 !node.is_empty();
        },
        visit);
  }

 private:
  /// A node's first child follows it.
  struct Node {
    Eigen::Array4f low;
    Eigen::Array4f high;
    uint32_t end = 0;  ///< The first node that is not below this one.
    uint32_t parent = 0;
    uint32_t index = 0;  ///< A leaf's.

    [[nodiscard]] bool is_empty() const { return low[0] > high[0]; }
  };

  [[nodiscard]] Eigen::Array4f local(const Eigen::Vector3d& point) const {
    const Eigen::Vector3f offset = (point - centre_).cast<float>();
    return {offset.x(), offset.y(), offset.z(), 0};
  }

  template <class Test, class Visit>
  bool search(const Test& touches, const Visit& visit) const {
    for (uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool is_touched = touches(node);
      if (is_touched && node.end == at + 1 && !visit(node.index)) return false;
      at = is_touched ? at + 1 : node.end;
    }
    return true;
  }

  void build(std::span<Node> leaves, uint32_t parent);
  void fit(uint32_t node);

  Eigen::Vector3d centre_ = Eigen::Vector3d::Zero();
  std::vector<Node> nodes_;
  std::vector<uint32_t> leaf_of_;
};

}  // namespace cull
