#pragma once

#include "libcull/scene/view.h"
#include "raster/target.h"

namespace cull {

/// Moves each pixel of a depth image to where a still world would put it in another view. The
/// nearest wins, and cracks one pixel wide take the farther of their sides. It has no ids.
void reproject(const raster::Target& depth, const View& from, const View& to,
               raster::Target& warped);

}  // namespace cull
