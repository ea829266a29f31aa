#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "libcull/rays/box_tree.h"
#include "libcull/rays/view_rays.h"

namespace cull {

/// All the rays through a rectangle of the image, in one mesh's space.
class Beam {
 public:
  static constexpr float kNever = std::numeric_limits<float>::infinity();

  /// The rectangle is from `corner` to `corner + size`, in pixels.
  Beam(const ViewRays::Target& target, const View& view, const Eigen::Vector2d& corner,
       const Eigen::Vector2f& size)
      : near_(static_cast<float>(view.near)) {
    const Eigen::Array4f first = target.varying_at(corner);
    const Eigen::Array4f across = target.varying.col(0).cast<float>() * size.x();
    const Eigen::Array4f down = target.varying.col(1).cast<float>() * size.y();
    const Eigen::Array4f least = first + across.min(0) + down.min(0);
    const Eigen::Array4f most = first + across.max(0) + down.max(0);
    BoxSides varying;
    BoxSides fixed;
    varying << most, -least;
    fixed << target.fixed, -target.fixed;
    rates_ = view.orthographic ? fixed : varying;
    starts_ = (view.orthographic ? varying : fixed) + target.room;
  }

  /// The slab test: no ray is in the box before this distance. kNever if none is by `far`.
  [[nodiscard]] float entry(const BoxSides& box, float far) const {
    // Each side asks that start + t * rate >= side.
    const BoxSides times = (box - starts_) / rates_;
    BoxSides entries;
    BoxSides exits;
    const float near = near_;
#pragma omp simd
    for (int side = 0; side < 8; ++side) {
      const float rate = rates_.data()[side];
      const float time = times.data()[side];
      entries.data()[side] = rate > 0 ? time : near;
      exits.data()[side] = rate < 0 ? time : far;
    }
    const float entry = std::max(entries.maxCoeff(), near);
    return entry <= std::min(exits.minCoeff(), far) ? entry : kNever;
  }

  /// The same for the smallest boxes of a tree.
  [[nodiscard]] float entry(std::span<const BoxSides> tree, float far) const {
    return soonest_below(tree, 0, entry(tree[0], far), far);
  }

 private:
  [[nodiscard]] float soonest_below(std::span<const BoxSides> tree, size_t node, float own_entry,
                                    float far) const {
    if (own_entry == kNever || own_entry > far) return kNever;
    if (2 * node + 1 >= tree.size()) return own_entry;
    const float entries[] = {entry(tree[2 * node + 1], far), entry(tree[2 * node + 2], far)};
    const int sooner = entries[1] < entries[0] ? 1 : 0;
    const float best = soonest_below(tree, 2 * node + 1 + sooner, entries[sooner], far);
    if (best <= entries[1 - sooner]) return best;
    return std::min(
        best, soonest_below(tree, 2 * node + 2 - sooner, entries[1 - sooner], std::min(best, far)));
  }

  BoxSides starts_;
  BoxSides rates_;
  float near_;
};

}  // namespace cull
