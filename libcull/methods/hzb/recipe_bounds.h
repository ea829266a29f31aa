#pragma once

#include <span>

#include "libcull/backend/frame_view.h"
#include "libcull/backend/packed_bounds.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// The recipe's bound for a box in an object's own space. `radius` is that of a sphere about the
/// box's centre which holds the object, and `offset` is the object's origin relative to the eye.
BoundWords shaped_bound(const Recipe& recipe, const Eigen::AlignedBox3d& local, double radius,
                        Eigen::Matrix3d linear, const Eigen::Vector3d& offset);

/// The items that skip the occlusion test by their role, material or proportions.
ItemSet exempt_items(const Recipe& recipe, const FrameView& frame);

/// Every item's bound as the recipe makes it, under the item's id.
void pack_bounds(const Recipe& recipe, const FrameView& frame, const ItemSet& exempt,
                 PackedBounds& bounds);

/// The same for some items, numbered by their place in the list.
PackedBounds pack_listed_bounds(const Recipe& recipe, const FrameView& frame, const ItemSet& exempt,
                                std::span<const uint32_t> items);

}  // namespace cull
