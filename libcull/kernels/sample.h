// Reads the farthest depth under a footprint. The including code defines Pyramid and
// pyramid_texel(pyramid, level, x, y, wanted) first.
#ifndef CULL_KERNELS_SAMPLE_H
#define CULL_KERNELS_SAMPLE_H

#include "libcull/kernels/choose_mip.h"
#include "libcull/kernels/depth_encoding.h"

KERNEL_BEGIN

SHARED_CONST int kNearestPossible = 2147483647;
SHARED_CONST int kFarthestPossible = -2147483647 - 1;

/// What a footprint found on one level.
struct Reading {
  Span x;
  Span y;
  Int farthest;
  Int texels;
};

KERNEL Mask is_behind(IN(Lookup) lookup, Int nearness, Int occluder) {
  return lookup.tie == kTieCulls ? nearness <= occluder : nearness < occluder;
}

KERNEL Int farthest_of_corners(IN(Pyramid) pyramid, Int level, IN(Span) x, IN(Span) y,
                               Mask wanted) {
  return min(min(pyramid_texel(pyramid, level, x.first, y.first, wanted),
                 pyramid_texel(pyramid, level, x.last, y.first, wanted)),
             min(pyramid_texel(pyramid, level, x.first, y.last, wanted),
                 pyramid_texel(pyramid, level, x.last, y.last, wanted)));
}

KERNEL Int farthest_of_all(IN(Pyramid) pyramid, Int level, IN(Span) x, IN(Span) y, Mask wanted) {
  Int farthest = splat(kNearestPossible);
  Int column = x.first;
  Int row = y.first;
  for (Mask busy = wanted; any_lane(busy); busy = busy && row <= y.last) {
    farthest =
        select(busy, min(farthest, pyramid_texel(pyramid, level, column, row, busy)), farthest);
    row = select(column < x.last, row, row + 1);
    column = select(column < x.last, column + 1, x.first);
  }
  return farthest;
}

KERNEL Float blend(Float first, Float second, Float weight) {
  precise Float mixed = first + (second - first) * weight;
  return mixed;
}

KERNEL Int bilinear_tap(IN(Lookup) lookup, IN(Pyramid) pyramid, Int level, Float x, Float y,
                        Mask wanted) {
  precise Float u = on_level(lookup, lookup.x, x, level) - 0.5f;
  precise Float v = on_level(lookup, lookup.y, y, level) - 0.5f;
  Span columns = clamp_span(lookup, lookup.x, floor_to_int(u), floor_to_int(u) + 1, level);
  Span rows = clamp_span(lookup, lookup.y, floor_to_int(v), floor_to_int(v) + 1, level);
  precise Float weight_u = u - to_float(floor_to_int(u));
  precise Float weight_v = v - to_float(floor_to_int(v));
  Float along_rows[2];
  for (int i = 0; i < 2; ++i) {
    Int row = i == 0 ? rows.first : rows.last;
    Int left = pyramid_texel(pyramid, level, columns.first, row, wanted);
    Int right = pyramid_texel(pyramid, level, columns.last, row, wanted);
    along_rows[i] =
        blend(value_of(lookup.encoding, left), value_of(lookup.encoding, right), weight_u);
  }
  return nearness_of(lookup.encoding, blend(along_rows[0], along_rows[1], weight_v));
}

KERNEL Int farthest_filtered(IN(Lookup) lookup, IN(Pyramid) pyramid, Int level, IN(Interval) x,
                             IN(Interval) y, Mask wanted) {
  bool is_centre = lookup.footprint == kFootprintCentre;
  Int farthest = splat(kNearestPossible);
  for (int tap = 0; tap < (is_centre ? 1 : 4); ++tap) {
    Float u = is_centre ? middle_of(x) : ((tap & 1) != 0 ? x.high : x.low);
    Float v = is_centre ? middle_of(y) : ((tap & 2) != 0 ? y.high : y.low);
    farthest = min(farthest, bilinear_tap(lookup, pyramid, level, u, v, wanted));
  }
  return farthest;
}

/// Reads every texel of the spans, or none if that is over the budget, which keeps the item.
KERNEL Reading read_spans(IN(Pyramid) pyramid, Int level, IN(Span) x, IN(Span) y, Int budget,
                          Mask wanted) {
  Int count = (x.last - x.first + 1) * (y.last - y.first + 1);
  Mask affordable = wanted && count <= budget;
  Int farthest = farthest_of_all(pyramid, level, x, y, affordable);
  Reading reading = {x, y, select(affordable, farthest, kFarthestPossible),
                     select(affordable, count, 0)};
  return reading;
}

KERNEL Reading read_footprint(IN(Lookup) lookup, IN(Pyramid) pyramid, Int level, IN(Interval) x,
                              IN(Interval) y, Mask wanted) {
  Span columns = footprint_span(lookup, lookup.x, x, level);
  Span rows = footprint_span(lookup, lookup.y, y, level);
  if (reads_between(lookup)) {
    return read_spans(pyramid, level, columns, rows, splat(lookup.budget), wanted);
  }
  if (lookup.filtering == kFilterBilinear) {
    Reading filtered = {columns, rows, farthest_filtered(lookup, pyramid, level, x, y, wanted),
                        splat(lookup.footprint == kFootprintCentre ? 4 : 16)};
    return filtered;
  }
  Reading corners = {columns, rows, farthest_of_corners(pyramid, level, columns, rows, wanted),
                     splat(4)};
  return corners;
}

KERNEL_END

#endif
