// Triangle set-up by GPU rules: 8 sub-pixel bits, nearest-even snapping, exact facing.
#ifndef CULL_RASTER_SETUP_KERNEL_H
#define CULL_RASTER_SETUP_KERNEL_H

#include "raster/lanes/arithmetic.h"
#include "raster/setup_params.h"

KERNEL_BEGIN

struct ClipVertex {
  Float x;
  Float y;
  Float z;
  Float w;
};

/// In subpixels with +Y down; samples lie at multiples of kSubpixels.
struct ScreenVertex {
  Int x;
  Int y;
  Float depth;
};

/// The pixels, both ends included, whose samples a triangle's bounds hold.
struct Reach {
  Int left;
  Int top;
  Int right;
  Int bottom;
};

/// Clockwise on screen, starting at the farthest vertex. Depth is measured from there, so that its
/// rounding error is relative to the depth itself, even if the triangle reaches the near plane.
struct ScreenTriangle {
  ScreenVertex a;
  ScreenVertex b;
  ScreenVertex c;
  Float farthest;
  Float nearest;
  Float depth_per_x;  ///< Per subpixel.
  Float depth_per_y;
};

KERNEL Float clip_row(IN(ClipTransform) transform, int row, Float x, Float y, Float z) {
  precise Float sum = (transform.rows[row][0] * x + transform.rows[row][1] * y) +
                      (transform.rows[row][2] * z + transform.rows[row][3]);
  return sum;
}

KERNEL ClipVertex to_clip(IN(ClipTransform) transform, Float x, Float y, Float z) {
  precise Float dx = x - transform.origin[0];
  precise Float dy = y - transform.origin[1];
  precise Float dz = z - transform.origin[2];
  ClipVertex vertex = {clip_row(transform, 0, dx, dy, dz), clip_row(transform, 1, dx, dy, dz),
                       clip_row(transform, 2, dx, dy, dz), clip_row(transform, 3, dx, dy, dz)};
  return vertex;
}

KERNEL Int outside_pair(Float coordinate, Float w, float limit, int low_plane, int high_plane) {
  precise Float bound = limit * w;
  return select(coordinate < negated(bound), low_plane, 0) |
         select(coordinate > bound, high_plane, 0);
}

KERNEL Int outside_planes(IN(SampleGrid) grid, IN(ClipVertex) v) {
  return select(v.z > v.w, kOutsideNear, 0) | select(v.z < 0.0f, kOutsideFar, 0) |
         outside_pair(v.x, v.w, grid.guard_x, kOutsideGuardLeft, kOutsideGuardRight) |
         outside_pair(v.y, v.w, grid.guard_y, kOutsideGuardBottom, kOutsideGuardTop) |
         outside_pair(v.x, v.w, grid.side_x, kOutsideLeft, kOutsideRight) |
         outside_pair(v.y, v.w, grid.side_y, kOutsideBottom, kOutsideTop);
}

KERNEL Int snap(Float coordinate, Float inverse_w, float half_size) {
  precise Float subpixels = (coordinate * inverse_w) * half_size;
  return round_to_int(clamp(subpixels, -2080000.0f, 2080000.0f));  // Just past the guard band.
}

KERNEL ScreenVertex to_screen(IN(SampleGrid) grid, IN(DepthBias) bias, IN(ClipVertex) v) {
  Float inverse_w = reciprocal(max(v.w, 1e-30f));
  precise Float biased_w = v.w + bias.w;
  precise Float depth =
      (v.z + bias.z) * (bias.w == 0.0f ? inverse_w : reciprocal(max(biased_w, 1e-30f)));
  ScreenVertex vertex = {grid.centre_x + snap(v.x, inverse_w, grid.half_width),
                         grid.centre_y - snap(v.y, inverse_w, grid.half_height),
                         select(depth > 1e-30f, min(depth, 1.0f), 0.0f)};
  return vertex;
}

KERNEL Reach reach_of(IN(SampleGrid) grid, IN(ScreenVertex) a, IN(ScreenVertex) b,
                      IN(ScreenVertex) c) {
  Reach reach = {max((min(min(a.x, b.x), c.x) + (kSubpixels - 1)) >> kSubpixelBits, 0),
                 max((min(min(a.y, b.y), c.y) + (kSubpixels - 1)) >> kSubpixelBits, 0),
                 min(max(max(a.x, b.x), c.x) >> kSubpixelBits, grid.width - 1),
                 min(max(max(a.y, b.y), c.y) >> kSubpixelBits, grid.height - 1)};
  return reach;
}

/// Twice the area, positive if clockwise on screen, with an exact sign. It needs 45 bits: ints
/// give the low 32 exactly, and floats are close enough to tell how often those wrapped.
KERNEL Float doubled_area(IN(ScreenVertex) a, IN(ScreenVertex) b, IN(ScreenVertex) c) {
  Float low = to_float(wrapping_difference(wrapping_product(b.x - a.x, c.y - a.y),
                                           wrapping_product(c.x - a.x, b.y - a.y)));
  precise Float rough =
      to_float(b.x - a.x) * to_float(c.y - a.y) - to_float(c.x - a.x) * to_float(b.y - a.y);
  precise Float wraps = (rough - low) * 2.3283064365386963e-10f;
  precise Float area = to_float(round_to_int(wraps)) * 4294967296.0f + low;
  return area;
}

KERNEL Mask is_kept(int keep, Float area, IN(Reach) reach) {
  Mask faces = (every_lane((keep & kKeepCounterClockwise) != 0) && area < 0.0f) ||
               (every_lane((keep & kKeepClockwise) != 0) && area > 0.0f);
  return faces && reach.left <= reach.right && reach.top <= reach.bottom;
}

KERNEL ScreenVertex select_vertex(Mask mask, IN(ScreenVertex) if_set, IN(ScreenVertex) if_clear) {
  ScreenVertex vertex = {select(mask, if_set.x, if_clear.x), select(mask, if_set.y, if_clear.y),
                         select(mask, if_set.depth, if_clear.depth)};
  return vertex;
}

KERNEL ScreenTriangle set_up(IN(DepthBias) bias, IN(ScreenVertex) first, IN(ScreenVertex) second,
                             IN(ScreenVertex) third, Float area) {
  ScreenVertex next = select_vertex(area > 0.0f, second, third);
  ScreenVertex last = select_vertex(area > 0.0f, third, second);
  Mask from_next = next.depth < first.depth && next.depth <= last.depth;
  Mask from_last = last.depth < first.depth && last.depth < next.depth;
  ScreenVertex a = select_vertex(from_next, next, select_vertex(from_last, last, first));
  ScreenVertex b = select_vertex(from_next, last, select_vertex(from_last, first, next));
  ScreenVertex c = select_vertex(from_next, first, select_vertex(from_last, next, last));

  Float inverse_area = reciprocal(max(abs(area), 1.0f));
  precise Float rise_b = b.depth - a.depth;
  precise Float rise_c = c.depth - a.depth;
  precise Float per_x =
      (rise_b * to_float(c.y - a.y) - rise_c * to_float(b.y - a.y)) * inverse_area;
  precise Float per_y =
      (rise_c * to_float(b.x - a.x) - rise_b * to_float(c.x - a.x)) * inverse_area;
  precise Float push = max(abs(per_x), abs(per_y)) * (bias.slope * 256.0f);
  precise Float farthest = a.depth - push;
  precise Float nearest = max(b.depth, c.depth) - push;
  ScreenTriangle triangle = {a, b, c, farthest, nearest, per_x, per_y};
  return triangle;
}

/// The depth at an offset in subpixels from the first vertex, clamped to the triangle's range.
KERNEL Float depth_at(Float farthest, Float nearest, Float rise_x, Float rise_y) {
  precise Float depth = (farthest + rise_y) + rise_x;
  return min(max(depth, farthest), nearest);
}

KERNEL_END

#endif
