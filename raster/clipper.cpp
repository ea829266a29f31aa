#include "raster/clipper.h"

namespace cull::raster::scalar {
constexpr int kMostCorners = ClipPolygon::kMostCorners;
}

#include "raster/clip_kernel.h"

namespace cull::raster {

ClipPolygon clip_triangle(const ClipTriangle& triangle, const kernels::SampleGrid& grid) {
  ClipPolygon polygon;
  for (const ClipPoint& corner : triangle) polygon.corners[polygon.count++] = corner;
  scalar::clip_polygon(polygon, grid.guard_x, grid.guard_y);
  return polygon;
}

}  // namespace cull::raster
