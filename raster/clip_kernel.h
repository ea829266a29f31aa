// Cuts a triangle by the near and far planes and the guard band. The including code defines
// ClipPoint, ClipPolygon and kMostCorners first; see clipper.h.
#ifndef CULL_RASTER_CLIP_KERNEL_H
#define CULL_RASTER_CLIP_KERNEL_H

#include "raster/lanes/scalar.h"

SCALAR_BEGIN

/// Inside is where side * point[axis] + w_factor * w is at least 0.
struct ClipPlane {
  int axis;
  double side;
  double w_factor;
};

SCALAR double distance_inside(IN(ClipPlane) plane, IN(ClipPoint) point) {
  precise double sum = plane.side * point[plane.axis] + plane.w_factor * point[3];
  return sum;
}

/// Always from the inner end, so that the edge's direction does not affect rounding.
SCALAR ClipPoint crossing(IN(ClipPlane) plane, IN(ClipPoint) inside, IN(ClipPoint) outside) {
  precise double apart = distance_inside(plane, inside) - distance_inside(plane, outside);
  double share = quotient(distance_inside(plane, inside), apart);
  precise ClipPoint point = {
      inside[0] + share * (outside[0] - inside[0]), inside[1] + share * (outside[1] - inside[1]),
      inside[2] + share * (outside[2] - inside[2]), inside[3] + share * (outside[3] - inside[3])};
  return point;
}

SCALAR void cut_polygon(INOUT(ClipPolygon) polygon, IN(ClipPlane) plane) {
  bool cuts = false;
  for (int i = 0; i < polygon.count; ++i) {
    if (distance_inside(plane, polygon.corners[i]) < 0) cuts = true;
  }
  if (!cuts) return;

  ClipPolygon kept;
  kept.count = 0;
  for (int i = 0; i < polygon.count && kept.count + 2 <= kMostCorners; ++i) {
    ClipPoint from = polygon.corners[i];
    ClipPoint to = polygon.corners[i + 1 < polygon.count ? i + 1 : 0];
    bool from_inside = distance_inside(plane, from) >= 0;
    if (from_inside) kept.corners[kept.count++] = from;
    if (from_inside != (distance_inside(plane, to) >= 0)) {
      kept.corners[kept.count++] =
          crossing(plane, from_inside ? from : to, from_inside ? to : from);
    }
  }
  for (int i = 0; i < kept.count; ++i) polygon.corners[i] = kept.corners[i];
  polygon.count = kept.count;
}

/// The planes come in the order near, far, left, right, bottom, top.
SCALAR void clip_polygon(INOUT(ClipPolygon) polygon, float guard_x, float guard_y) {
  for (int index = 0; index < 6; ++index) {
    ClipPlane plane = {2, double(2 * index - 1), double(1 - index)};
    if (index >= 2) {
      plane.axis = (index >> 1) - 1;
      plane.side = double(1 - 2 * (index & 1));
      plane.w_factor = double(index < 4 ? guard_x : guard_y);
    }
    cut_polygon(polygon, plane);
  }
}

SCALAR_END

#endif
