#pragma once

#include <functional>

#include "libcull/backend/frame_view.h"
#include "libcull/report/pictures/viewfinder.h"
#include "raster/rasterizer.h"

namespace cull::pictures {

/// The colour of an item in full light.
using Paint = std::function<Colour(uint32_t item)>;

/// Some items drawn in one view, to be shaded from their depth and ids alone.
class SceneShot {
 public:
  /// The frame must outlive this. Images show one sample of each pixel.
  SceneShot(const FrameView& frame, const ItemSet& items, int sample = 0);

  void add(const ItemSet& items);

  [[nodiscard]] const raster::Target& target() const { return target_; }

  /// With a pale tint for each object.
  [[nodiscard]] Image shaded(const Viewfinder& finder) const;
  [[nodiscard]] Image shaded(const Viewfinder& finder, const Paint& paint) const;

 private:
  [[nodiscard]] float slope(int x, int y, int step_x, int step_y) const;
  void shade_opaque(const Viewfinder& finder, const Paint& paint, Image& image) const;
  void veil_blended(const Viewfinder& finder, const Paint& paint, Image& image) const;

  const FrameView* frame_;
  ItemSet items_;
  int sample_;
  raster::Rasterizer rasterizer_;
  raster::Target target_;
};

/// Darker, as a backdrop for marks.
Image dimmed(Image image);

}  // namespace cull::pictures
