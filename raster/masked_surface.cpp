#include "raster/masked_surface.h"

#include <bit>

#include "raster/stages.h"

namespace cull::raster {

MaskedSurface::MaskedSurface(const AlphaMask& mask, const ClipTriangle& triangle,
                             const std::array<Point3, 3>& coordinates,
                             const kernels::SampleGrid& grid)
    : mask(&mask) {
  const auto in_pixels = [&](int corner) {
    const auto& [x, y, z, w] = triangle[corner];
    return scalar::in_pixels(grid, x, y, w);
  };
  const auto at = [&](int corner) { return std::bit_cast<scalar::MaskPoint>(coordinates[corner]); };
  surface = scalar::surface_over(in_pixels(0), in_pixels(1), in_pixels(2), at(0), at(1), at(2));
}

bool MaskedSurface::is_solid(int x, int y) const {
  scalar::MaskPoint point{};
  return scalar::find_mask_point(surface, x, y, point) &&
         mask->is_solid(point.u, point.v, point.alpha);
}

uint32_t solid_pixels(const Primitive& primitive, int x, int y, uint32_t covered) {
  uint32_t solid = 0;
  for (; covered != 0; covered &= covered - 1) {
    const int lane = std::countr_zero(covered);
    if (primitive.masked->is_solid(x + lane, y)) solid |= 1U << lane;
  }
  return solid;
}

}  // namespace cull::raster
