// A bounding volume, and its test against the frustum.
#ifndef CULL_KERNELS_BOUND_H
#define CULL_KERNELS_BOUND_H

#include "libcull/kernels/test_params.h"
#include "raster/lanes/arithmetic.h"

KERNEL_BEGIN

struct Point {
  Float x;
  Float y;
  Float z;
};

/// The box centre +- a +- b +- c, or the sphere about the centre with radius a.x.
struct Bound {
  Point centre;
  Point a;
  Point b;
  Point c;
};

KERNEL Float along(IN(Direction) direction, IN(Point) p) {
  precise Float sum = (direction.x * p.x + direction.y * p.y) + direction.z * p.z;
  return sum;
}

KERNEL Float dot_product(IN(Point) p, IN(Point) q) {
  precise Float sum = (p.x * q.x + p.y * q.y) + p.z * q.z;
  return sum;
}

KERNEL Point cross_product(IN(Point) p, IN(Point) q) {
  precise Point product = {p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
  return product;
}

KERNEL Point plus(IN(Point) p, IN(Point) q) {
  precise Point sum = {p.x + q.x, p.y + q.y, p.z + q.z};
  return sum;
}

KERNEL Point minus(IN(Point) p, IN(Point) q) {
  precise Point difference = {p.x - q.x, p.y - q.y, p.z - q.z};
  return difference;
}

KERNEL Point times(IN(Point) p, Float factor) {
  precise Point product = {p.x * factor, p.y * factor, p.z * factor};
  return product;
}

KERNEL Float absolute_sum(Float x, Float y, Float z) {
  precise Float sum = (abs(x) + abs(y)) + abs(z);
  return sum;
}

KERNEL Float magnitude(IN(Point) p) {
  return absolute_sum(p.x, p.y, p.z);
}

/// No point of the bound is farther from the camera than this.
KERNEL Float farthest_reach(IN(Bound) bound) {
  precise Float sum =
      (magnitude(bound.centre) + magnitude(bound.a)) + (magnitude(bound.b) + magnitude(bound.c));
  return sum;
}

/// False for NaN, infinity, and sizes whose squares would overflow.
KERNEL Mask is_usable(Float reach) {
  return (bits_of(reach) & 0x7FFFFFFF) < bits_of(splat(1e17f));
}

/// How far apart rounding can put a point of the bound and the same point as the rasterizer sees
/// it. Between them they round 13 times, each by at most 2^-24 of the reach; this allows 16.
KERNEL Float slack_of(IN(TestParams) p, Float reach) {
  precise Float slack = reach * 9.5367431640625e-7f + p.least_slack;
  return slack;
}

/// Of the `wanted` lanes, those whose bound is not wholly outside any plane.
KERNEL Mask touches_frustum(IN(TestParams) p, IN(Bound) bound, Float slack, Mask wanted) {
  Mask inside = wanted;
  for (int i = 0; i < p.plane_count; ++i) {
    Direction normal = p.planes[i].normal;
    precise Float centre_depth = along(normal, bound.centre) + p.planes[i].offset;
    Mask is_doubtful = inside && centre_depth < negated(slack);
    if (!any_lane(is_doubtful)) continue;
    Float extent =
        p.shape != kShapeBox
            ? bound.a.x
            : absolute_sum(along(normal, bound.a), along(normal, bound.b), along(normal, bound.c));
    precise Float deepest = centre_depth + extent;
    inside = inside && !(is_doubtful && deepest < negated(slack));
  }
  return inside;
}

KERNEL_END

#endif
