#include "libcull/backend/host_draw.h"

#include "libcull/backend/frame_view.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

WorkCounts draw_on_host(raster::Rasterizer& rasterizer, const DrawPass& pass, const ItemSet& items,
                        const FrameView& frame, raster::Target& image) {
  const std::vector<raster::Draw> draws = frame.depth_draws(items, pass.style);
  image.resize(viewport_of(frame.view), pass.ids);
  WorkCounts counts{.fragments = rasterizer.draw(draws, pass.load, image)};
  if (!pass.is_counted) return {};
  for (const raster::Draw& draw : draws) {
    for (const auto& batch : draw.geometry->batches(draw.part)) {
      counts.triangles += batch.triangle_count;
    }
  }
  return counts;
}

}  // namespace cull
