#pragma once

#include <cmath>
#include <numbers>

#include "libcull/scene/path.h"

namespace cull::generators {

inline constexpr double kEyeHeight = 1.7;
inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// Level and of length 1. Headings run clockwise from -Z, seen from above.
inline Eigen::Vector3d heading_vector(double degrees) {
  return {std::sin(degrees * kRadiansPerDegree), 0, -std::cos(degrees * kRadiansPerDegree)};
}

/// One row of a walk, relative in time to the row before.
struct Stride {
  Eigen::Vector3d feet;
  double heading_degrees = 0;
  double pitch_degrees = 0;
  double seconds = 0;
  bool cut = false;
};

inline void add_stride(Track& walk, const Stride& stride) {
  constexpr double kTargetDistance = 10;
  Eigen::Vector3d gaze = heading_vector(stride.heading_degrees);
  gaze.y() = std::tan(stride.pitch_degrees * kRadiansPerDegree);
  const Eigen::Vector3d eye = stride.feet + Eigen::Vector3d(0, kEyeHeight, 0);
  walk.shots.push_back({.time = walk.shots.empty() ? 0 : walk.shots.back().time + stride.seconds,
                        .eye = eye,
                        .target = eye + kTargetDistance * gaze,
                        .cut = stride.cut});
}

}  // namespace cull::generators
