#include "libcull/scene/view_geometry.h"

#include <cmath>
#include <limits>

namespace cull {

Eigen::AlignedBox2d jittered_window(const View& view) {
  const Eigen::Vector2d pixel(-view.window.sizes().x() / view.size.width,
                              view.window.sizes().y() / view.size.height);
  return view.window.translated(view.jitter.cwiseProduct(pixel));
}

Eigen::Vector2d window_point(const View& view, const Eigen::Vector2d& pixel) {
  const Eigen::AlignedBox2d window = jittered_window(view);
  return {window.min().x() + window.sizes().x() * pixel.x() / view.size.width,
          window.max().y() - window.sizes().y() * pixel.y() / view.size.height};
}

DepthMapping depth_mapping(const View& view) {
  if (std::isinf(view.far)) return {view.near, 0};
  const double range = view.far - view.near;
  if (view.orthographic) return {-1 / range, view.far / range};
  return {view.near * view.far / range, -view.near / range};
}

double distance_of(const View& view, double reverse_depth) {
  if (reverse_depth <= 0) return std::numeric_limits<double>::infinity();
  const auto [scale, offset] = depth_mapping(view);
  return view.orthographic ? (reverse_depth - offset) / scale : scale / (reverse_depth - offset);
}

Eigen::Matrix4d clip_from_eye_relative(const View& view) {
  const auto row_along = [](const Eigen::Vector3d& v) {
    return Eigen::RowVector4d(v.x(), v.y(), v.z(), 0);
  };
  const Eigen::RowVector4d distance = row_along(-view.axes.col(2));
  const Eigen::RowVector4d one = Eigen::RowVector4d::UnitW();
  const Eigen::AlignedBox2d window = jittered_window(view);
  const auto [scale, offset] = depth_mapping(view);

  Eigen::Matrix4d clip;
  clip.row(3) = view.orthographic ? one : distance;
  clip.row(2) = scale * (view.orthographic ? distance : one) + offset * clip.row(3);
  for (int axis = 0; axis < 2; ++axis) {
    clip.row(axis) = (row_along(view.axes.col(axis)) - window.center()[axis] * clip.row(3)) * 2 /
                     window.sizes()[axis];
  }
  return clip;
}

std::vector<Eigen::Vector4d> frustum_planes(const View& view) {
  const Eigen::Matrix4d clip = clip_from_eye_relative(view);
  std::vector<Eigen::Vector4d> planes{clip.row(3) - clip.row(2), clip.row(3) + clip.row(0),
                                      clip.row(3) - clip.row(0), clip.row(3) + clip.row(1),
                                      clip.row(3) - clip.row(1)};
  if (!std::isinf(view.far)) planes.emplace_back(clip.row(2));
  for (Eigen::Vector4d& plane : planes) plane /= plane.head<3>().norm();
  return planes;
}

}  // namespace cull
