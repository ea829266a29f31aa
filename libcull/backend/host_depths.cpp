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
  if (pass.is_counted) fragments_ += fragments;
  ++depth.revision;
}

void HostDepths::write(const WriteDepthPass& pass) {
  Depth& depth = depths_[pass.depth];
  depth.image = *pass.image;
  ++depth.revision;
}

uint64_t HostDepths::take_fragments() {
  return std::exchange(fragments_, 0);
}

}  // namespace cull
