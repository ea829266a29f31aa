// Which side of an edge a sample lies on, exactly, by the top-left rule.
#ifndef CULL_RASTER_EDGE_KERNEL_H
#define CULL_RASTER_EDGE_KERNEL_H

#include "raster/lanes/lanes.h"
#include "raster/setup_params.h"

KERNEL_BEGIN

/// Covers pixel (x, y), counted from a corner, if at_corner + per_x * x + per_y * y >= 0.
/// It holds for x + y below 256.
struct Edge {
  int at_corner;
  int per_x;
  int per_y;
};

/// The ends are in subpixels, and the corner in pixels.
KERNEL Edge edge_between(int from_x, int from_y, int to_x, int to_y, int left, int top) {
  int per_x = from_y - to_y;
  int per_y = to_x - from_x;
  int is_top_or_left = int64_t(per_x) * (int64_t(1) << 32) + per_y > 0 ? 1 : 0;
  int64_t exact =
      int64_t(per_x) * (left * kSubpixels - from_x) + int64_t(per_y) * (top * kSubpixels - from_y);
  // Samples lie whole pixels apart, so flooring away the subpixel bits changes no sign. Nor does
  // the clamp: across 256 pixels the value changes by less than 2^30.
  int64_t floored = (exact + (is_top_or_left - 1)) >> kSubpixelBits;
  const int64_t bound = 1073741824;
  Edge edge = {int(floored < -bound ? -bound : (floored > bound ? bound : floored)), per_x, per_y};
  return edge;
}

KERNEL_END

#endif
