// A box on screen as a convex solid over (pixel x, pixel y, reverse depth), fenced by six strips
// along its outline and three planes along its front faces. Each fence takes its direction from an
// edge or a face but its position from all eight corners, so a badly rounded direction only makes
// it looser, never wrong.
#ifndef CULL_KERNELS_OUTLINE_H
#define CULL_KERNELS_OUTLINE_H

#include "libcull/kernels/depth_encoding.h"
#include "libcull/kernels/project.h"

KERNEL_BEGIN

/// The box lies where dot(normal, point) is between low and high. Normals have z >= 0.
struct Fence {
  Point normal;
  Float low;
  Float high;
};

SHARED_CONST int kOutlineStrips = 6;
SHARED_CONST int kOutlineFences = 9;

struct Outline {
  Fence fences[kOutlineFences];
  Mask holds;  ///< Not for a box so far past the screen that its normals overflow.
};

struct Corners {
  Point at[8];
};

KERNEL Point on_screen(IN(TestParams) p, IN(Point) view, Float slack) {
  Float factor = perspective_factor(p, view.z);
  precise Point place = {p.optics.scale_x * (view.x * factor) + p.optics.offset_x,
                         p.optics.scale_y * (view.y * factor) + p.optics.offset_y,
                         reverse_depth_at(p.optics, biased_distance(p, view.z, slack))};
  return place;
}

KERNEL Float unless_tiny(Float value) {
  return select(abs(value) < 1e-20f, 0.0f, value);
}

KERNEL Fence fence_along(IN(Point) raw, IN(Corners) corners) {
  Point direction = {unless_tiny(raw.x), unless_tiny(raw.y), unless_tiny(raw.z)};
  // Scaled by a power of two to about 1, so that products neither overflow nor go denormal.
  Float scale = power_of_two(-floor_log2(clamp(magnitude(direction), 1e-30f, 1e30f)));
  Point normal = times(direction, select(direction.z < 0.0f, negated(scale), scale));
  Float low = splat(1e30f);
  Float high = splat(-1e30f);
  Float largest_terms = splat(1e-20f);
  UNROLL for (int i = 0; i < 8; ++i) {
    precise Point terms = {normal.x * corners.at[i].x, normal.y * corners.at[i].y,
                           normal.z * corners.at[i].z};
    precise Float position = (terms.x + terms.y) + terms.z;
    low = min(low, position);
    high = max(high, position);
    largest_terms = max(largest_terms, magnitude(terms));
  }
  // This sum and the one in is_fenced_off round 8 times between them.
  precise Float error = largest_terms * 4.76837158203125e-7f;
  precise Fence fence = {normal, low - error, high + error};
  return fence;
}

/// Which end of half axis `a` faces the eye: -1 or 1, or 0 if the eye is between the two faces.
KERNEL Float facing_side(IN(TestParams) p, IN(Point) centre, IN(Point) a, IN(Point) b,
                         IN(Point) c) {
  Point spanned = cross_product(b, c);
  Point normal = times(spanned, reciprocal(max(magnitude(spanned), 1e-30f)));
  Float eye = negated(p.optics.divides == 0 ? normal.z : dot_product(normal, centre));
  Float face = dot_product(normal, a);
  Mask is_beyond = abs(eye) > max(p.optics.divides == 0 ? splat(0.0f) : abs(face), 1e-18f);
  return select(is_beyond, select((eye < 0.0f) == (face < -1e-18f), 1.0f, -1.0f), 0.0f);
}

KERNEL Float side_of(Float value) {
  return select(value < 0.0f, -1.0f, 1.0f);
}

/// Across the edge through `middle` that runs along `half_edge`.
KERNEL Point edge_normal(IN(TestParams) p, IN(Point) middle, IN(Point) half_edge) {
  Point from = on_screen(p, minus(middle, half_edge), splat(0.0f));
  Point to = on_screen(p, plus(middle, half_edge), splat(0.0f));
  precise Point normal = {from.y - to.y, to.x - from.x, splat(0.0f)};
  return normal;
}

/// Across the face through `middle` that the half axes `b` and `c` span.
KERNEL Point face_normal(IN(TestParams) p, IN(Point) middle, IN(Point) b, IN(Point) c,
                         Float slack) {
  Point sum = plus(b, c);
  Point difference = minus(b, c);
  return cross_product(
      minus(on_screen(p, plus(middle, sum), slack), on_screen(p, minus(middle, sum), slack)),
      minus(on_screen(p, plus(middle, difference), slack),
            on_screen(p, minus(middle, difference), slack)));
}

/// The box must lie wholly beyond the near plane.
KERNEL Outline outline_of(IN(TestParams) p, IN(Bound) box, Float slack) {
  Corners corners;
  UNROLL for (int i = 0; i < 8; ++i) corners.at[i] = on_screen(p, box_corner(box, i), slack);
  Point axes[3] = {box.a, box.b, box.c};
  Float sides[3];
  for (int i = 0; i < 3; ++i) {
    sides[i] = facing_side(p, box.centre, axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]);
  }

  Float largest = splat(0.0f);
  UNROLL for (int i = 0; i < 8; ++i) largest = max(largest, magnitude(corners.at[i]));
  Outline outline;
  outline.holds = largest < 1e9f;
  for (int i = 0; i < 3; ++i) {
    Point b = axes[(i + 1) % 3];
    Point c = axes[(i + 2) % 3];
    Float side_b = sides[(i + 1) % 3];
    Float side_c = sides[(i + 2) % 3];
    // Seen along this axis the box is a square, and the outline passes through the two corners
    // that lie a little under a quarter turn either way from the eye's direction.
    for (int way = 0; way < 2; ++way) {
      float turn = way == 0 ? 2.0f : -2.0f;
      precise Float toward_b = side_b - turn * side_c;
      precise Float toward_c = side_c + turn * side_b;
      Point middle =
          plus(box.centre, plus(times(b, side_of(toward_b)), times(c, side_of(toward_c))));
      outline.fences[2 * i + way] = fence_along(edge_normal(p, middle, axes[i]), corners);
    }
    Point front = plus(box.centre, times(axes[i], side_of(sides[i])));
    outline.fences[kOutlineStrips + i] = fence_along(face_normal(p, front, b, c, slack), corners);
  }
  return outline;
}

/// Whether no part of the box lies in the rectangle `middle` +- `reach` at or before depth
/// middle.z.
KERNEL Mask is_fenced_off(IN(Outline) outline, IN(Point) middle, Float reach_x, Float reach_y) {
  Mask is_off = every_lane(false);
  UNROLL for (int i = 0; i < kOutlineFences; ++i) {
    Point normal = outline.fences[i].normal;
    precise Float position = normal.x * middle.x + normal.y * middle.y;
    precise Float spread = abs(normal.x) * reach_x + abs(normal.y) * reach_y;
    if (i < kOutlineStrips) {
      precise Float most = position + spread;
      is_off = is_off || most < outline.fences[i].low;
    } else {
      position = position + normal.z * middle.z;
    }
    precise Float least = position - spread;
    is_off = is_off || least > outline.fences[i].high;
  }
  return is_off && outline.holds;
}

KERNEL_END

#endif
