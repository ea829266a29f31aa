// The shortest way to plug in a culler of your own: a function that says what it draws.
#pragma once

#include <functional>
#include <string>

#include "libcull/backend/frame_view.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// Each set is made as `ItemSet(frame.items.count())`. Items that the frame does not render are
/// ignored, and all the others are outside or occluded, by the reference frustum test.
struct Selection {
  ItemSet drawn;
  ItemSet dropped;  ///< Left out on purpose, by distance or size. May stay unsized.
};

/// Called once for each view of each frame, in order, on the thread that runs the job. One with a
/// history keeps it by `frame.view.name`, and forgets it at `frame.view.cut` and at frame 0.
using CullFunction = std::function<Selection(const FrameView& frame)>;

Recipe function_recipe(std::string name, CullFunction function);

}  // namespace cull
