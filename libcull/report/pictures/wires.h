// Lines in the world, drawn over a picture or a map.
#pragma once

#include <array>

#include "libcull/backend/frame_view.h"
#include "libcull/report/pictures/image.h"
#include "libcull/scene/view_geometry.h"

namespace cull::pictures {

/// Indexed as a box's: bit i is set on the far side along axis i.
using Corners = std::array<Eigen::Vector3d, 8>;

inline Corners corners_of(const OrientedBox& box) {
  Corners corners;
  for (int i = 0; i < 8; ++i) {
    const Eigen::Vector3d signs(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    corners[i] = box.centre + box.half_axes * signs;
  }
  return corners;
}

/// Draws lines between points that are relative to a view's eye, over an image of the whole view.
class Wires {
 public:
  Wires(const View& view, Image& image) : clip_(clip_from_eye_relative(view)), image_(&image) {}

  [[nodiscard]] Eigen::Vector2d place_of(const Eigen::Vector3d& point) const {
    return on_image(clip_ * point.homogeneous());
  }

  void line(const Eigen::Vector3d& from, const Eigen::Vector3d& to, Colour colour,
            float opacity) const {
    Eigen::Vector4d a = clip_ * from.homogeneous();
    Eigen::Vector4d b = clip_ * to.homogeneous();
    if (!clip_segment(a, b, a.w() - a.z(), b.w() - b.z())) return;
    image_->line(on_image(a), on_image(b), colour, opacity);
  }

  void box(const Corners& corners, Colour colour, float opacity) const {
    for (int i = 0; i < 8; ++i) {
      for (const int axis : {1, 2, 4}) {
        if ((i & axis) == 0) line(corners[i], corners[i | axis], colour, opacity);
      }
    }
  }

 private:
  [[nodiscard]] Eigen::Vector2d on_image(const Eigen::Vector4d& clip) const {
    return {(1 + clip.x() / clip.w()) * image_->width() / 2,
            (1 - clip.y() / clip.w()) * image_->height() / 2};
  }

  Eigen::Matrix4d clip_;
  Image* image_;
};

/// Looks down `up` with the camera's heading at the top of the image.
inline Eigen::Matrix3d map_axes(const View& camera, const Eigen::Vector3d& up) {
  const auto level = [&](const Eigen::Vector3d& v) -> Eigen::Vector3d {
    return v - up * up.dot(v);
  };
  const Eigen::Vector3d ahead = level(-camera.axes.col(2));
  const Eigen::Vector3d heading =
      (ahead.norm() > 1e-3 ? ahead : level(camera.axes.col(1))).normalized();
  Eigen::Matrix3d axes;
  axes << heading.cross(up), heading, up;
  return axes;
}

}  // namespace cull::pictures
