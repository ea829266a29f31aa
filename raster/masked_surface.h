#pragma once

#include <array>

#include "raster/alpha_mask.h"
#include "raster/clipper.h"
#include "raster/geometry.h"
#include "raster/surface_kernel.h"

namespace cull::raster {

/// An alpha mask laid over a triangle.
struct MaskedSurface {
  MaskedSurface(const AlphaMask& mask, const ClipTriangle& triangle,
                const std::array<Point3, 3>& coordinates, const kernels::SampleGrid& grid);

  [[nodiscard]] bool is_solid(int x, int y) const;

  const AlphaMask* mask;
  scalar::Surface surface;
};

}  // namespace cull::raster
