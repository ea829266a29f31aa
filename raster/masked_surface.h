#pragma once

#include <array>

#include "raster/alpha_mask.h"
#include "raster/clipper.h"
#include "raster/geometry.h"

namespace cull::raster {

/// Perspective-correct mask coordinates over a triangle. They come from the vertices before
/// clipping and snapping, so a hole lies where a ray would find it.
struct MaskedSurface {
  MaskedSurface(const AlphaMask& mask, const ClipTriangle& triangle,
                const std::array<Point3, 3>& coordinates, const kernels::SampleGrid& grid);

  [[nodiscard]] bool is_solid(int x, int y) const;

  const AlphaMask* mask;
  /// u, v, alpha and 1, each divided by w: per pixel in x, per pixel in y, and at pixel (0, 0).
  std::array<std::array<double, 3>, 4> planes{};
};

}  // namespace cull::raster
