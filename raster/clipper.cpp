#include "raster/clipper.h"

#include <algorithm>

namespace cull::raster {
namespace {

/// Inside is where sign * point[axis] + w_factor * w is at least 0.
struct ClipPlane {
  int axis;
  double sign;
  double w_factor;

  [[nodiscard]] double distance(const ClipPoint& point) const {
    return sign * point[axis] + w_factor * point[3];
  }

  /// Always from the inner end, so that the edge's direction does not affect rounding.
  [[nodiscard]] ClipPoint crossing(const ClipPoint& inside, const ClipPoint& outside) const {
    const double share = distance(inside) / (distance(inside) - distance(outside));
    ClipPoint point;
    for (int i = 0; i < 4; ++i) point[i] = inside[i] + share * (outside[i] - inside[i]);
    return point;
  }
};

ClipPolygon cut_polygon(const ClipPolygon& polygon, const ClipPlane& plane) {
  ClipPolygon kept;
  for (int i = 0; i < polygon.count && kept.count + 2 <= ClipPolygon::kMostCorners; ++i) {
    const ClipPoint& from = polygon.corners[i];
    const ClipPoint& to = polygon.corners[i + 1 < polygon.count ? i + 1 : 0];
    const bool from_inside = plane.distance(from) >= 0;
    if (from_inside) kept.corners[kept.count++] = from;
    if (from_inside != (plane.distance(to) >= 0)) {
      kept.corners[kept.count++] =
          from_inside ? plane.crossing(from, to) : plane.crossing(to, from);
    }
  }
  return kept;
}

}  // namespace

ClipPolygon clip_triangle(const ClipTriangle& triangle, const kernels::SampleGrid& grid) {
  const ClipPlane planes[] = {{2, -1, 1},           {2, 1, 0},
                              {0, 1, grid.guard_x}, {0, -1, grid.guard_x},
                              {1, 1, grid.guard_y}, {1, -1, grid.guard_y}};
  ClipPolygon polygon;
  for (const ClipPoint& corner : triangle) polygon.corners[polygon.count++] = corner;
  for (const ClipPlane& plane : planes) {
    const bool cuts = std::any_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count,
                                  [&](const ClipPoint& p) { return plane.distance(p) < 0; });
    if (cuts) polygon = cut_polygon(polygon, plane);
  }
  return polygon;
}

}  // namespace cull::raster
