// From a bound to a rectangle on screen and one depth.
#ifndef CULL_KERNELS_PROJECT_H
#define CULL_KERNELS_PROJECT_H

#include "libcull/kernels/bound.h"

KERNEL_BEGIN

struct Extent {
  Float low;
  Float high;
};

struct Projection {
  Extent x;  ///< In pixels, not clamped to the viewport.
  Extent y;
  Float nearest;  ///< The least distance along the view axis; negative behind the camera.
};

KERNEL Point to_view_direction(IN(TestParams) p, IN(Point) v) {
  Point turned = {along(p.right, v), along(p.up, v), along(p.forward, v)};
  return turned;
}

/// View space has x to the right, y up and z ahead.
KERNEL Bound to_view(IN(TestParams) p, IN(Bound) bound) {
  Point shift = {splat(p.shift.x), splat(p.shift.y), splat(p.shift.z)};
  Bound view = bound;
  view.centre = to_view_direction(p, plus(bound.centre, shift));
  if (p.shape == kShapeBox) {
    view.a = to_view_direction(p, bound.a);
    view.b = to_view_direction(p, bound.b);
    view.c = to_view_direction(p, bound.c);
  }
  return view;
}

KERNEL Point plus_or_minus(bool adds, IN(Point) p, IN(Point) q) {
  if (adds) return plus(p, q);
  return minus(p, q);
}

/// Bits 0, 1 and 2 of the index choose the sides along a, b and c.
KERNEL Point box_corner(IN(Bound) box, int index) {
  Point along_a = plus_or_minus((index & 1) != 0, box.centre, box.a);
  Point along_b = plus_or_minus((index & 2) != 0, along_a, box.b);
  return plus_or_minus((index & 4) != 0, along_b, box.c);
}

/// 1 / w, kept finite. Only kNearIgnore divides by a distance behind the camera.
KERNEL Float perspective_factor(IN(TestParams) p, Float distance_along) {
  if (p.optics.divides == 0) return splat(1.0f);
  if (p.near_rule != kNearIgnore) return reciprocal(max(distance_along, p.optics.near_distance));
  return reciprocal(select(abs(distance_along) < 1e-12f, 1e-12f, distance_along));
}

KERNEL Extent to_pixels(IN(Extent) lateral, float scale, float offset) {
  precise Float from_low = scale * lateral.low + offset;
  precise Float from_high = scale * lateral.high + offset;
  Extent pixels = {min(from_low, from_high), max(from_low, from_high)};
  return pixels;
}

KERNEL Projection project_box(IN(TestParams) p, IN(Bound) box) {
  Extent x = {splat(1e30f), splat(-1e30f)};
  Extent y = x;
  Float nearest = splat(1e30f);
  UNROLL for (int index = 0; index < 8; ++index) {
    Point corner = box_corner(box, index);
    Float factor = perspective_factor(p, corner.z);
    precise Float corner_x = corner.x * factor;
    precise Float corner_y = corner.y * factor;
    x.low = min(x.low, corner_x);
    x.high = max(x.high, corner_x);
    y.low = min(y.low, corner_y);
    y.high = max(y.high, corner_y);
    // Divided by a negative w, a corner behind the camera seems farther than any other.
    nearest = min(nearest,
                  p.near_rule == kNearIgnore ? select(factor < 0.0f, 1e30f, corner.z) : corner.z);
  }
  Projection projection = {x, y, nearest};
  return projection;
}

/// The slopes of the two tangents from the eye (Mara and McGuire, "2D polyhedral bounds of a
/// clipped, perspective-projected 3D sphere"), or radius over distance for a rough sphere.
KERNEL Extent sphere_extent(IN(TestParams) p, Float lateral, Float ahead, Float radius) {
  if (p.shape == kShapeRoughSphere || p.optics.divides == 0) {
    Float factor = perspective_factor(p, ahead);
    precise Extent rough = {(lateral - radius) * factor, (lateral + radius) * factor};
    return rough;
  }
  precise Float clearance = (ahead - radius) * (ahead + radius);
  precise Float tangent_squared = lateral * lateral + clearance;
  Float inverse = reciprocal(select(abs(clearance) < 1e-30f, 1e-30f, clearance));
  precise Float middle = lateral * ahead;
  precise Float spread = radius * square_root(tangent_squared);
  precise Extent exact = {(middle - spread) * inverse, (middle + spread) * inverse};
  return exact;
}

KERNEL Projection project_sphere(IN(TestParams) p, IN(Bound) sphere) {
  precise Float nearest = sphere.centre.z - sphere.a.x;
  if (p.near_rule == kNearIgnore && p.optics.divides != 0) {
    nearest = select(nearest < 0.0f, 1e30f, nearest);
  }
  Projection projection = {sphere_extent(p, sphere.centre.x, sphere.centre.z, sphere.a.x),
                           sphere_extent(p, sphere.centre.y, sphere.centre.z, sphere.a.x), nearest};
  return projection;
}

/// So far off screen that nothing changes beyond it, and safe to turn into an int.
KERNEL Extent bounded_extent(IN(Extent) extent) {
  Extent bounded = {clamp(extent.low, -1e9f, 1e9f), clamp(extent.high, -1e9f, 1e9f)};
  return bounded;
}

KERNEL Projection project_shape(IN(TestParams) p, IN(Bound) view) {
  if (p.shape == kShapeBox) return project_box(p, view);
  return project_sphere(p, view);
}

KERNEL Projection project(IN(TestParams) p, IN(Bound) view) {
  Projection projection = project_shape(p, view);
  projection.x = bounded_extent(to_pixels(projection.x, p.optics.scale_x, p.optics.offset_x));
  projection.y = bounded_extent(to_pixels(projection.y, p.optics.scale_y, p.optics.offset_y));
  return projection;
}

KERNEL Float length_of(IN(Point) p) {
  return square_root(dot_product(p, p));
}

/// How far along one half axis the point closest to the eye lies, from -1 to 1.
KERNEL Float closest_share(IN(Point) centre, IN(Point) axis) {
  Float squared = max(dot_product(axis, axis), 1e-30f);
  precise Float share =
      clamp(negated(dot_product(centre, axis)), negated(squared), squared) * reciprocal(squared);
  return share;
}

/// Exact for spheres and for boxes with square corners.
KERNEL Point closest_point(IN(TestParams) p, IN(Bound) view) {
  if (p.shape != kShapeBox) {
    precise Float share = 1.0f - min(view.a.x * reciprocal(length_of(view.centre)), 1.0f);
    return times(view.centre, share);
  }
  Point closest = plus(view.centre, times(view.a, closest_share(view.centre, view.a)));
  closest = plus(closest, times(view.b, closest_share(view.centre, view.b)));
  return plus(closest, times(view.c, closest_share(view.centre, view.c)));
}

/// The distance from the eye to a plane that has the whole bound behind it, so never too large.
KERNEL Float distance_from_eye(IN(TestParams) p, IN(Bound) view) {
  if (p.shape != kShapeBox) {
    precise Float gap = length_of(view.centre) - view.a.x;
    return gap;
  }
  Point toward = closest_point(p, view);
  Point normal = times(toward, reciprocal(length_of(toward)));
  precise Float gap = dot_product(normal, view.centre) - absolute_sum(dot_product(normal, view.a),
                                                                      dot_product(normal, view.b),
                                                                      dot_product(normal, view.c));
  return gap;
}

/// The distance that stands for the whole bound in the comparison.
KERNEL Float measured_distance(IN(TestParams) p, IN(Bound) view, Float nearest) {
  if (p.depth_measure == kMeasureCentre) return view.centre.z;
  if (p.depth_measure == kMeasureCentreDistance) return length_of(view.centre);
  if (p.depth_measure == kMeasureClosestPoint) return closest_point(p, view).z;
  if (p.lookup.encoding == kEncodingRadial && p.optics.divides != 0) {
    return max(distance_from_eye(p, view), nearest);
  }
  return nearest;
}

/// Brings a distance nearer by the bias. Any bias above 0 also takes off the rounding slack.
KERNEL Float biased_distance(IN(TestParams) p, Float distance_along, Float slack) {
  if (p.bias == 0.0f) return distance_along;
  precise Float biased = p.bias > 0.0f ? distance_along - slack : distance_along;
  precise Float from_camera = biased - p.eye_setback;
  if (p.bias_unit == kBiasRelative) biased = biased - p.bias * abs(from_camera);
  if (p.bias_unit == kBiasDistance) biased = biased - p.bias;
  return biased;
}

KERNEL_END

#endif
