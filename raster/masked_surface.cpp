#include "raster/masked_surface.h"

#include <bit>

#include "raster/stages.h"

namespace cull::raster {

MaskedSurface::MaskedSurface(const AlphaMask& mask, const ClipTriangle& triangle,
                             const std::array<Point3, 3>& coordinates,
                             const kernels::SampleGrid& grid)
    : mask(&mask) {
  const auto in_pixels = [&](int corner) {
    const auto& [x, y, z, w] = triangle[corner % 3];
    return std::array{(grid.centre_x * w + grid.half_width * x) / kernels::kSubpixels,
                      (grid.centre_y * w - grid.half_height * y) / kernels::kSubpixels, w};
  };
  // A corner's weight is the cross product of the other two in homogeneous pixels (Olano and
  // Greer, "Triangle scan conversion using 2D homogeneous coordinates").
  for (int corner = 0; corner < 3; ++corner) {
    const auto p = in_pixels(corner + 1);
    const auto q = in_pixels(corner + 2);
    const std::array weight{p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2],
                            p[0] * q[1] - p[1] * q[0]};
    for (int term = 0; term < 3; ++term) {
      for (int i = 0; i < 3; ++i) planes[i][term] += weight[term] * coordinates[corner][i];
      planes[3][term] += weight[term];
    }
  }
}

bool MaskedSurface::is_solid(int x, int y) const {
  const auto at = [&](int i) { return planes[i][0] * x + (planes[i][1] * y + planes[i][2]); };
  const double w = 1 / at(3);
  return mask->is_solid(static_cast<float>(at(0) * w), static_cast<float>(at(1) * w),
                        static_cast<float>(at(2) * w));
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
