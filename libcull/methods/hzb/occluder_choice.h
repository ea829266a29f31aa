#pragma once

#include "libcull/backend/frame_view.h"
#include "libcull/backend/packed_bounds.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// Whether the recipe picks occluders by their size on screen or their role, which the host does.
bool filters_occluders(const Recipe& recipe);

/// The items to draw before the first pyramid, not yet tested against the frustum. `visible` is
/// last frame's set or, under late results, this frame's; it is null where there is no history.
ItemSet choose_occluders(const Recipe& recipe, const FrameView& frame, const PackedBounds& bounds,
                         const ItemSet* visible);

ItemSet proxy_items(const FrameView& frame);

}  // namespace cull
