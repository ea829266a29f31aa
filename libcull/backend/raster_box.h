#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "libcull/backend/frame_view.h"
#include "libcull/scene/screen_box.h"

namespace cull {

/// Orthographic depth has steps of a fixed size, which near the camera can be a large share.
inline double depth_resolution(const View& view) {
  return view.orthographic ? std::ldexp(view.far, -21) : 0;
}

/// Bounds the fragments of items, with room for the rasterizer's rounding.
class RasterBoxes {
 public:
  explicit RasterBoxes(const FrameView& frame) : frame_(&frame), projector_(frame.view, 2) {}

  [[nodiscard]] std::optional<ScreenBox> of(uint32_t item) const {
    const View& view = frame_->view;
    const OrientedBox box = frame_->box_of(item);
    // Where the near plane cuts a long triangle, rounding can move its edges by many pixels.
    const Eigen::Vector3d behind = view.axes.col(2);
    const double nearest =
        -behind.dot(box.centre) - (box.half_axes.transpose() * behind).lpNorm<1>();
    if (nearest <= view.near) {
      return ScreenBox{0, 0, static_cast<int16_t>(view.size.width - 1),
                       static_cast<int16_t>(view.size.height - 1), 0};
    }
    std::optional<ScreenBox> pixels = projector_.project(box.centre, box.half_axes);
    if (pixels) {
      pixels->nearest =
          std::max(pixels->nearest - static_cast<float>(2 * depth_resolution(view)), 0.0F);
    }
    return pixels;
  }

 private:
  const FrameView* frame_;
  BoxProjector projector_;
};

}  // namespace cull
