#pragma once

#include "libcull/backend/passes.h"
#include "libcull/backend/work_counts.h"

namespace cull {

class FrameView;

/// Runs a draw pass with the software rasterizer, and returns the work that counts.
WorkCounts draw_on_host(raster::Rasterizer& rasterizer, const DrawPass& pass, const ItemSet& items,
                        const FrameView& frame, raster::Target& image);

}  // namespace cull
