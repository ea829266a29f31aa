#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "libcull/backend/frame_view.h"

namespace cull {

struct PlacedItem {
  uint32_t item;
  Eigen::Vector3d centre;
};

inline std::vector<PlacedItem> placed_items(const FrameView& frame, const ItemSet& items) {
  std::vector<PlacedItem> placed;
  items.for_each([&](uint32_t item) { placed.push_back({item, frame.box_of(item).centre}); });
  return placed;
}

/// Cuts the items into runs of neighbours, each `size` long but the last, and visits them.
template <class Visit>
void split_into_runs(std::span<PlacedItem> items, size_t size, const Visit& visit) {
  if (items.size() <= size) {
    if (!items.empty()) visit(items);
    return;
  }
  Eigen::AlignedBox3d spread;
  for (const PlacedItem& placed : items) spread.extend(placed.centre);
  Eigen::Index axis = 0;
  spread.sizes().maxCoeff(&axis);
  const size_t half = divide_rounding_up(items.size(), size) / 2 * size;
  // Ids settle ties, so that every standard library makes the same runs.
  std::ranges::nth_element(
      items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
      [&](const PlacedItem& placed) { return std::pair(placed.centre[axis], placed.item); });
  split_into_runs(items.first(half), size, visit);
  split_into_runs(items.subspan(half), size, visit);
}

}  // namespace cull
