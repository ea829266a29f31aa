// The whole visibility test of one item: frustum, projection, level, footprint, comparison.
#ifndef CULL_KERNELS_TEST_BOUND_H
#define CULL_KERNELS_TEST_BOUND_H

#include "libcull/kernels/descend.h"

KERNEL_BEGIN

/// A verdict, and the steps to it as far as they were taken.
struct Decision {
  Int verdict;
  Int skip;
  Projection projection;
  Span columns;  ///< The rectangle, in pixels.
  Span rows;
  Int level;
  Int nearness;  ///< Of the item, biased.
  Reading reading;
};

KERNEL Float size_of(IN(Extent) extent) {
  precise Float size = extent.high - extent.low;
  return size;
}

KERNEL Extent resized(IN(Extent) extent, Float size) {
  precise Float growth = (size - size_of(extent)) * 0.5f;
  precise Extent grown = {extent.low - growth, extent.high + growth};
  return grown;
}

KERNEL Extent whole_screen_where(Mask mask, IN(Extent) extent, int pixels) {
  Extent widened = {select(mask, 0.0f, extent.low), select(mask, float(pixels), extent.high)};
  return widened;
}

KERNEL Mask leaves_screen(IN(LookupAxis) axis, IN(Extent) extent) {
  return extent.low < axis.keep_below || extent.high > axis.keep_above;
}

/// How far in pixels a drawn vertex can lie outside the projected bound: the rounding slack, and
/// 1/128 for a snap to 1/256 before and after clipping, with the rounding of pixel coordinates.
KERNEL Float margin_of(IN(TestParams) p, Float nearest, Float slack) {
  precise Float margin =
      0.0078125f + min((slack * p.pixels_per_slack) * abs(perspective_factor(p, nearest)), 1e9f);
  return margin;
}

KERNEL Int item_nearness(IN(TestParams) p, Float distance_along, Float slack) {
  Float biased = max(biased_distance(p, distance_along, slack), 0.0f);
  precise Float value = encode_distance(p.optics, p.lookup.encoding, biased);
  if (p.bias_unit == kBiasStored) {
    value = p.lookup.encoding == kEncodingReverse ? value + p.bias : value - p.bias;
  }
  return nearness_of(p.lookup.encoding, value);
}

/// Tries the whole rectangle on finer levels, one after another, for items still kept.
KERNEL Decision refine(IN(Lookup) lookup, IN(Pyramid) pyramid, IN(Interval) x, IN(Interval) y,
                       IN(Decision) first, Mask wanted) {
  Decision decision = first;
  Mask busy = wanted;
  for (int finer = 1; finer <= lookup.refine_levels && any_lane(busy); ++finer) {
    Int level = max(decision.level - finer, 0);
    Reading reading =
        read_spans(pyramid, level, touched_texels(lookup, lookup.x, x, level),
                   touched_texels(lookup, lookup.y, y, level),
                   lookup.budget - decision.reading.texels, busy && decision.level >= finer);
    decision.reading.texels += reading.texels;
    Mask is_occluded = is_behind(lookup, decision.nearness, reading.farthest);
    decision.verdict = select(is_occluded, kVerdictOccluded, decision.verdict);
    decision.reading.farthest = select(is_occluded, reading.farthest, decision.reading.farthest);
    busy = reading.texels > 0 && !is_occluded;
  }
  return decision;
}

KERNEL Decision test_occlusion(IN(TestParams) p, IN(Pyramid) pyramid, IN(Bound) view, Float slack,
                               IN(Decision) so_far, Mask wanted) {
  Decision decision = so_far;
  Projection projection = decision.projection;
  Float side = max(size_of(projection.x), size_of(projection.y));
  if (p.square != 0) {
    projection.x = resized(projection.x, side);
    projection.y = resized(projection.y, side);
  }
  Float margin = margin_of(p, projection.nearest, slack);
  Interval x = interval_of(p.lookup, p.lookup.x, projection.x, margin);
  Interval y = interval_of(p.lookup, p.lookup.y, projection.y, margin);
  decision.columns = x.pixels;
  decision.rows = y.pixels;
  decision.level = choose_level(p.lookup, x, y);

  Mask is_occluded;
  if (p.lookup.footprint >= kFootprintQuadtree) {
    Descent descent = descend(p, pyramid, view, slack, margin, x.pixels, y.pixels, decision.level,
                              decision.nearness, wanted);
    is_occluded = descent.is_occluded;
    decision.reading.x = touched_texels(p.lookup, p.lookup.x, x, decision.level);
    decision.reading.y = touched_texels(p.lookup, p.lookup.y, y, decision.level);
    decision.reading.texels = descent.texels;
  } else {
    decision.reading = read_footprint(p.lookup, pyramid, decision.level, x, y, wanted);
    decision.reading.texels = select(wanted, decision.reading.texels, 0);
    is_occluded = wanted && is_behind(p.lookup, decision.nearness, decision.reading.farthest);
  }
  decision.verdict = select(is_occluded, kVerdictOccluded, decision.verdict);
  if (p.lookup.refine_levels == 0) return decision;
  return refine(p.lookup, pyramid, x, y, decision,
                wanted && !is_occluded && side > p.lookup.refine_above);
}

KERNEL Mask is_dropped(IN(TestParams) p, IN(Bound) view, IN(Projection) projection,
                       Mask crosses_near) {
  Mask dropped = every_lane(false);
  if (p.drop_distance > 0.0f) {
    precise Float along_axis = projection.nearest - p.eye_setback;
    dropped =
        (p.optics.depth_is_linear != 0 ? along_axis : distance_from_eye(p, view)) > p.drop_distance;
  }
  if (p.drop_size > 0.0f) {
    Float side = max(size_of(projection.x), size_of(projection.y));
    dropped = dropped || (side < p.drop_size && !crosses_near);
  }
  return dropped;
}

/// Lanes that are not `wanted` come back outside.
KERNEL Decision test_bound(IN(TestParams) p, IN(Pyramid) pyramid, IN(Bound) bound, Int flags,
                           Mask wanted) {
  Float reach = farthest_reach(bound);
  Mask usable = is_usable(reach);
  Float slack = slack_of(p, reach);
  Mask is_present = wanted && (flags & kFlagPresent) != 0;
  Mask inside = (is_present && !usable) || touches_frustum(p, bound, slack, is_present && usable);

  Int zero = splat(0);
  Span no_span = {zero, zero};
  Extent no_extent = {splat(0.0f), splat(0.0f)};
  Projection no_projection = {no_extent, no_extent, splat(0.0f)};
  Reading no_reading = {no_span, no_span, zero, zero};
  Decision decision = {select(inside, kVerdictDrawn, kVerdictOutside),
                       zero,
                       no_projection,
                       no_span,
                       no_span,
                       zero,
                       zero,
                       no_reading};
  bool drops = p.drop_distance > 0.0f || p.drop_size > 0.0f;
  if ((p.tests_occlusion == 0 && !drops) || !any_lane(inside)) return decision;

  Bound view = to_view(p, bound);
  Projection projection = project(p, view);
  precise Float nearest_possible = projection.nearest - slack;
  Mask crosses_near = nearest_possible <= p.optics.near_distance;
  decision.projection = projection;
  Mask is_exempt = (flags & kFlagBypass) != 0 || !usable;
  if (drops) {
    Mask dropped = inside && !is_exempt && is_dropped(p, view, projection, crosses_near);
    decision.verdict = select(dropped, kVerdictDropped, decision.verdict);
    inside = inside && !dropped;
  }
  if (p.tests_occlusion == 0) return decision;

  Float measured = measured_distance(p, view, projection.nearest);
  if (p.near_rule == kNearClamp || p.near_rule == kNearWholeScreen) {
    measured = select(crosses_near, p.optics.near_distance, measured);
  }
  if (p.near_rule == kNearWholeScreen) {
    projection.x = whole_screen_where(crosses_near, projection.x, p.lookup.x.pixels);
    projection.y = whole_screen_where(crosses_near, projection.y, p.lookup.y.pixels);
  }
  Mask bypasses = is_exempt || projection.nearest < p.bypass_distance ||
                  leaves_screen(p.lookup.x, projection.x) ||
                  leaves_screen(p.lookup.y, projection.y);
  Mask keeps_near = crosses_near && every_lane(p.near_rule == kNearKeep);
  decision.skip = select(keeps_near, kSkipNearPlane, select(bypasses, kSkipBypass, kSkipNone));
  decision.projection = projection;
  decision.nearness = item_nearness(p, measured, slack);
  Mask is_tested = inside && decision.skip == kSkipNone;
  if (!any_lane(is_tested)) return decision;
  return test_occlusion(p, pyramid, view, slack, decision, is_tested);
}

KERNEL_END

#endif
