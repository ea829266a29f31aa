// From a rectangle on screen to a level of the pyramid and the texels to read there.
#ifndef CULL_KERNELS_CHOOSE_MIP_H
#define CULL_KERNELS_CHOOSE_MIP_H

#include "libcull/kernels/project.h"
#include "libcull/kernels/span.h"

KERNEL_BEGIN

/// One side of the rectangle, within the viewport.
struct Interval {
  Span pixels;
  Float low;  ///< These three are in texels of level 0.
  Float high;
  Float size;
};

/// `margin` is how far, in pixels, snapping and rounding can carry a vertex outside `extent`.
KERNEL Interval interval_of(IN(Lookup) lookup, IN(LookupAxis) axis, IN(Extent) extent,
                            Float margin) {
  precise Float grow = margin + axis.padding;
  precise Float low = clamp(extent.low - grow, 0.0f, float(axis.pixels));
  precise Float high = clamp(extent.high + grow, low, splat(float(axis.pixels)));
  Int first = to_int(low);
  Int last = to_int(high);
  if (lookup.rect == kRectSamples) {
    // Leave out an end pixel whose samples all lie outside. If no sample is left, one pixel stays.
    precise Float first_pixels_last = to_float(first) + axis.last_sample;
    precise Float last_pixels_first = to_float(last) + axis.first_sample;
    first = select(first_pixels_last < low && first < last, first + 1, first);
    last = select(last_pixels_first > high && first < last, last - 1, last);
  }
  Span pixels = {min(first, axis.pixels - 1), min(last, axis.pixels - 1)};
  Float size = to_float(pixels.last - pixels.first + 1);
  if (lookup.rect != kRectFloat) {
    low = to_float(pixels.first) + 0.5f;
    high = to_float(pixels.last) + 0.5f;
  }
  precise Interval interval = {pixels, low * axis.texels_per_pixel, high * axis.texels_per_pixel,
                               size * axis.texels_per_pixel};
  if (lookup.rect == kRectFloat) {
    // Rounded up: ends just over 2^n apart can touch three texels of level n, and must not get it.
    precise Float apart = interval.high - interval.low;
    interval.size = select(low > 0.0f, from_bits(bits_of(apart) + 1), apart);
  }
  return interval;
}

KERNEL Int level_size(IN(Lookup) lookup, IN(LookupAxis) axis, Int level) {
  return lookup.sizes_round_up != 0 ? (splat(axis.base_size - 1) >> level) + 1
                                    : max(splat(axis.base_size) >> level, 1);
}

/// A position on level 0, in texels of another level.
KERNEL Float on_level(IN(Lookup) lookup, IN(LookupAxis) axis, Float position, Int level) {
  precise Float scaled =
      lookup.address == kAddressShift
          ? position * power_of_two(-level)
          : (position * axis.uv_per_texel) * to_float(level_size(lookup, axis, level));
  return scaled;
}

KERNEL Span clamp_span(IN(Lookup) lookup, IN(LookupAxis) axis, Int first, Int last, Int level) {
  Int last_texel = level_size(lookup, axis, level) - 1;
  Span span = {clamp(first, splat(0), last_texel), clamp(last, splat(0), last_texel)};
  return span;
}

/// The texels of a level that an interval touches.
KERNEL Span touched_texels(IN(Lookup) lookup, IN(LookupAxis) axis, IN(Interval) interval,
                           Int level) {
  if (lookup.address == kAddressShift && lookup.sizes_round_up != 0) {
    // The same as below, with all but the shift done once for every level.
    Span shifted = {clamp(to_int(interval.low), 0, axis.base_size - 1) >> level,
                    clamp(to_int(interval.high), 0, axis.base_size - 1) >> level};
    return shifted;
  }
  return clamp_span(lookup, axis, to_int(on_level(lookup, axis, interval.low, level)),
                    to_int(on_level(lookup, axis, interval.high, level)), level);
}

/// The finest level where an interval touches at most n texels. Its ends lie `gap` texels apart on
/// level 0, so where gap >> level is first below n it touches n + 1 at most: that level or the
/// next.
KERNEL Int fitting_level(IN(Lookup) lookup, IN(LookupAxis) axis, IN(Interval) interval) {
  Span base = touched_texels(lookup, axis, interval, splat(0));
  precise Float gaps_of_n =
      (to_float(base.last - base.first) + 0.5f) * reciprocal(splat(float(lookup.mip_fit)));
  Int level = max(floor_log2(gaps_of_n) + 1, 0);
  Span touched = touched_texels(lookup, axis, interval, level);
  return select(touched.last - touched.first < lookup.mip_fit, level, level + 1);
}

KERNEL Int rounded_log2(IN(Lookup) lookup, Float value) {
  Float bounded = max(value, 1.0f);
  return lookup.mip_rule == kMipCeil ? ceil_log2(bounded) : floor_log2(bounded);
}

/// The level that one side asks for. Unless the rule goes by area, the larger of the two is used.
KERNEL Int level_for_side(IN(Lookup) lookup, IN(LookupAxis) axis, IN(Interval) interval) {
  if (lookup.mip_rule == kMipBase) return splat(0);
  if (lookup.mip_rule == kMipFit) return fitting_level(lookup, axis, interval);
  return rounded_log2(lookup, interval.size);
}

KERNEL bool level_goes_by_area(IN(Lookup) lookup) {
  return lookup.mip_size != kSizeLongerSide &&
         (lookup.mip_rule == kMipCeil || lookup.mip_rule == kMipFloor);
}

KERNEL Int level_for_area(IN(Lookup) lookup, Float width, Float height) {
  precise Float area = max(width, 1.0f) * max(height, 1.0f);
  if (lookup.mip_size == kSizeInverseArea) {
    area = float(lookup.x.base_size * lookup.y.base_size) * reciprocal(area);
  }
  return (rounded_log2(lookup, area) + (lookup.mip_rule == kMipCeil ? 1 : 0)) >> 1;
}

KERNEL Int offset_level(IN(Lookup) lookup, Int level) {
  return clamp(level + lookup.mip_offset, 0, lookup.level_count - 1);
}

KERNEL Int choose_level(IN(Lookup) lookup, IN(Interval) x, IN(Interval) y) {
  if (level_goes_by_area(lookup))
    return offset_level(lookup, level_for_area(lookup, x.size, y.size));
  return offset_level(
      lookup, max(level_for_side(lookup, lookup.x, x), level_for_side(lookup, lookup.y, y)));
}

/// Whether the footprint reads the texels between the ends of its span too.
KERNEL bool reads_between(IN(Lookup) lookup) {
  return lookup.footprint >= kFootprintGrid;
}

KERNEL Float middle_of(IN(Interval) interval) {
  precise Float middle = (interval.low + interval.high) * 0.5f;
  return middle;
}

/// The first and last texel that the footprint reads along one axis.
KERNEL Span footprint_span(IN(Lookup) lookup, IN(LookupAxis) axis, IN(Interval) interval,
                           Int level) {
  if (lookup.footprint == kFootprintCentre) {
    precise Float from_first_centre = on_level(lookup, axis, middle_of(interval), level) - 0.5f;
    Int first = floor_to_int(from_first_centre);
    return clamp_span(lookup, axis, first, first + 1, level);
  }
  Span span = touched_texels(lookup, axis, interval, level);
  if (lookup.footprint == kFootprintMinCorner) {
    return clamp_span(lookup, axis, span.first, span.first + 1, level);
  }
  if (lookup.footprint == kFootprintGrid) {
    span.last = min(span.last, span.first + (lookup.grid_size - 1));
  }
  return span;
}

KERNEL_END

#endif
