#pragma once

#include <map>

#include "libcull/backend/passes.h"
#include "libcull/backend/work_counts.h"

namespace cull {

class FrameView;

/// Depth images in host memory, drawn by the software rasterizer.
class HostDepths {
 public:
  explicit HostDepths(raster::Rasterizer& rasterizer) : rasterizer_(&rasterizer) {}

  void draw(const DrawPass& pass, const ItemSet& items, const FrameView& frame);
  void write(const WriteDepthPass& pass);

  [[nodiscard]] const raster::Target& image(DepthHandle depth) const {
    return depths_.at(depth).image;
  }
  /// Rises whenever the image may have changed.
  [[nodiscard]] uint64_t revision(DepthHandle depth) const { return depths_.at(depth).revision; }
  /// The fragments and triangles drawn since the last call.
  WorkCounts take_counts();

 private:
  struct Depth {
    raster::Target image;
    uint64_t revision = 0;
  };

  raster::Rasterizer* rasterizer_;
  std::map<DepthHandle, Depth> depths_;
  WorkCounts counts_;
};

}  // namespace cull
