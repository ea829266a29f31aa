#include "libcull/methods/cells/box_tree.h"

#include <algorithm>
#include <limits>

namespace cull {

BoxTree::BoxTree(std::span<const Eigen::AlignedBox3d> boxes) : leaf_of_(boxes.size()) {
  Eigen::AlignedBox3d whole;
  for (const Eigen::AlignedBox3d& box : boxes) whole.extend(box);
  if (whole.isEmpty()) return;
  centre_ = whole.center();
  const Eigen::Vector3d rounding = Eigen::Vector3d::Constant(1e-6 * whole.sizes().maxCoeff());
  std::vector<Node> leaves;
  for (uint32_t index = 0; index < boxes.size(); ++index) {
    if (boxes[index].isEmpty()) continue;
    leaves.push_back({.low = local(boxes[index].min() - rounding),
                      .high = local(boxes[index].max() + rounding),
                      .index = index});
    leaves.back().high[3] = 1;
  }
  nodes_.reserve(2 * leaves.size());
  build(leaves, 0);
}

void BoxTree::build(std::span<Node> leaves, uint32_t parent) {
  const auto at = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back(leaves.front());
  nodes_[at].parent = parent;
  if (leaves.size() == 1) {
    leaf_of_[leaves.front().index] = at;
  } else {
    Eigen::AlignedBox3f centres;
    for (const Node& leaf : leaves) centres.extend((leaf.low + leaf.high).head<3>().matrix());
    int axis = 0;
    centres.sizes().maxCoeff(&axis);
    const size_t half = leaves.size() / 2;
    // Ties go by index, so that every standard library builds the same tree.
    std::ranges::nth_element(
        leaves, leaves.begin() + static_cast<ptrdiff_t>(half), {},
        [&](const Node& leaf) { return std::pair(leaf.low[axis] + leaf.high[axis], leaf.index); });
    build(leaves.first(half), at);
    build(leaves.subspan(half), at);
    fit(at);
  }
  nodes_[at].end = nodes_.size();
}

void BoxTree::fit(uint32_t node) {
  const Node& first = nodes_[node + 1];
  const Node& second = nodes_[first.end];
  nodes_[node].low = first.low.min(second.low);
  nodes_[node].high = first.high.max(second.high);
}

void BoxTree::remove(uint32_t index) {
  uint32_t node = leaf_of_[index];
  nodes_[node].low.setConstant(std::numeric_limits<float>::infinity());
  nodes_[node].high = -nodes_[node].low;
  while (node != 0) fit(node = nodes_[node].parent);
}

}  // namespace cull
