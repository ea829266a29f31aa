#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "libcull/scene/view.h"
#include "raster/viewport.h"

namespace cull {

inline raster::Viewport viewport_of(const View& view) {
  return {view.size.width, view.size.height, view.samples};
}

/// The window as jitter moves it. Moving the image one way moves the window the other.
Eigen::AlignedBox2d jittered_window(const View& view);

/// Where a position in pixels lies on the window.
Eigen::Vector2d window_point(const View& view, const Eigen::Vector2d& pixel);

/// Reverse depth is scale / d + offset at distance d, or scale * d + offset if orthographic.
struct DepthMapping {
  double scale;
  double offset;
};
DepthMapping depth_mapping(const View& view);

/// The distance along the view axis of a reverse depth; infinite for 0, where nothing is drawn.
double distance_of(const View& view, double reverse_depth);

/// From a position relative to the eye to clip space, with +Y up and reverse depth.
Eigen::Matrix4d clip_from_eye_relative(const View& view);

/// The frustum's planes relative to the eye, as unit normals pointing inward and offsets.
std::vector<Eigen::Vector4d> frustum_planes(const View& view);

}  // namespace cull
