// A block's rays taken as one bundle.
#pragma once

#include <algorithm>
#include <optional>

#include "libcull/rays/view_rays.h"

namespace cull {

/// What varies over a block, in a mesh's space: for its first ray, and from ray to ray.
struct BlockSpread {
  Eigen::Array4f first;
  Eigen::Array4f right;
  Eigen::Array4f down;
};

inline BlockSpread spread_in(const ViewRays::Target& target, const Eigen::Vector2d& first_pixel) {
  const auto& varying = target.varying;
  return {(varying.col(0) * first_pixel.x() + varying.col(1) * first_pixel.y() + varying.col(2))
              .cast<float>(),
          varying.col(0).cast<float>(), varying.col(1).cast<float>()};
}

/// The slab test for all the rays at once: none is in the box before this, if any ever is.
inline std::optional<float> block_entry(const ViewRays::Target& target,
                                        const Eigen::Vector2d& first_pixel, const View& view,
                                        float far) {
  const auto [first, right, down] = spread_in(target, first_pixel);
  const Eigen::Array4f across = right * (RayBlock::kColumns - 1);
  const Eigen::Array4f along = down * (RayBlock::kRows - 1);
  const Eigen::Array4f least = first + across.min(0) + along.min(0);
  const Eigen::Array4f most = first + across.max(0) + along.max(0);
  // Each side of the box asks that t * rate >= gap.
  Eigen::Array<float, 8, 1> rates;
  Eigen::Array<float, 8, 1> gaps;
  if (view.orthographic) {
    rates << target.fixed, -target.fixed;
    gaps << target.low - most, least - target.high;
  } else {
    rates << most, -least;
    gaps << target.low - target.fixed, target.fixed - target.high;
  }
  const Eigen::Array<float, 8, 1> times = gaps / rates;
  Eigen::Array<float, 8, 1> entries;
  Eigen::Array<float, 8, 1> exits;
  const auto near = static_cast<float>(view.near);
#pragma omp simd
  for (int side = 0; side < 8; ++side) {
    const float rate = rates.data()[side];
    const float time = times.data()[side];
    entries.data()[side] = rate > 0 ? time : near;
    exits.data()[side] = rate < 0 ? time : far;
  }
  const float entry = std::max(entries.maxCoeff(), near);
  return entry <= std::min(exits.minCoeff(), far) ? std::optional(entry) : std::nullopt;
}

}  // namespace cull
