#include "libcull/backend/host_depths.h"

#include <utility>

#include "libcull/backend/frame_view.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

void HostDepths::draw(const DrawPass& pass, const ItemSet& items, const FrameView& frame) {
  const std::vector<raster::Draw> draws = frame.depth_draws(items, pass.style);
  if (draws.empty() && pass.load == raster::Load::keep) return;
  Depth& depth = depths_[pass.depth];
  depth.image.resize(viewport_of(frame.view), pass.ids);
  const uint64_t fragments = rasterizer_->draw(draws, pass.load, depth.image);
  ++depth.revision;
  if (!pass.is_counted) return;
  counts_.fragments += fragments;
  for (const raster::Draw& draw : draws) {
    for (const auto& batch : draw.geometry->batches(draw.part)) {
      counts_.triangles += batch.triangle_count;
    }
  }
}

void HostDepths::write(const WriteDepthPass& pass) {
  Depth& depth = depths_[pass.depth];
  depth.image = *pass.image;
  ++depth.revision;
}

WorkCounts HostDepths::take_counts() {
  return std::exchange(counts_, {});
}

}  // namespace cull
