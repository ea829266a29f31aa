#pragma once

#include <array>

#include "raster/setup_params.h"

namespace cull::raster {

/// x, y, z, w. Doubles, because a cut at the near plane can be a millionth of an edge's length.
using ClipPoint = std::array<double, 4>;
using ClipTriangle = std::array<ClipPoint, 3>;

struct ClipPolygon {
  /// Each of six planes adds one corner at most; the rest is room for rounding to add more.
  static constexpr int kMostCorners = 16;
  std::array<ClipPoint, kMostCorners> corners;
  int count = 0;
};

/// Cuts a triangle by the near and far planes and the guard band. Triangles that share an edge get
/// the same points on it.
ClipPolygon clip_triangle(const ClipTriangle& triangle, const kernels::SampleGrid& grid);

}  // namespace cull::raster
