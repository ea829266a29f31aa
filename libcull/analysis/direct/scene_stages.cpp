#include "libcull/analysis/direct/scene_stages.h"

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

raster::Target rasterize_items(raster::Rasterizer& rasterizer, const FrameView& frame,
                               const std::optional<ItemSet>& chosen) {
  const ItemSet rendered = ItemSet::where(frame.items.count(), [&](uint32_t item) {
    return (!chosen || chosen->contains(item)) &&
           is_rendered(frame.pose, frame.items.object_of(item));
  });
  raster::Target target(viewport_of(frame.view));
  rasterizer.draw(frame.depth_draws(rendered), raster::Load::keep, target);
  return target;
}

raster::Target SceneStages::rasterize(const Moment& moment, const std::optional<ItemSet>& chosen) {
  return with_frame(
      moment, [&](const FrameView& frame) { return rasterize_items(rasterizer_, frame, chosen); });
}

std::vector<uint32_t> SceneStages::trace(const Moment& moment, std::span<uint32_t> nearest) {
  return with_frame(moment, [&](const FrameView& frame) {
    if (!rays_) rays_.emplace(frame.pose);
    truth_.trace(*rays_, frame.items, frame.view);
    const Size size = frame.view.size;
    parallel_for(int64_t{size.height} * frame.view.samples, 16, [&](int64_t row) {
      for (int x = 0; x < size.width; ++x) {
        nearest[row * size.width + x] = truth_.opaque_at(x, row % size.height, row / size.height);
      }
    });
    std::vector<uint32_t> pixels(frame.items.count());
    for (uint32_t item = 0; item < pixels.size(); ++item) pixels[item] = truth_.pixels(item);
    return pixels;
  });
}

}  // namespace cull
