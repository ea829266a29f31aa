// Builds the pyramid. The including code defines Image and load_texel(image, x, y, plane) first.
#ifndef CULL_KERNELS_REDUCE_H
#define CULL_KERNELS_REDUCE_H

#include "libcull/kernels/depth_encoding.h"
#include "libcull/kernels/span.h"

KERNEL_BEGIN

KERNEL Int combine(int reduction, Int a, Int b) {
  return reduction == kReduceNearest ? max(a, b) : min(a, b);
}

KERNEL Int combine_over(IN(Image) image, int reduction, IN(Span) x, IN(Span) y, int planes) {
  Int result = splat(reduction == kReduceNearest ? -2147483647 - 1 : 2147483647);
  for (int plane = 0; plane < planes; ++plane) {
    for (Int row = y.first; any_lane(row <= y.last); row += 1) {
      for (Int column = x.first; any_lane(column <= x.last); column += 1) {
        Int texel = load_texel(image, min(column, x.last), min(row, y.last), plane);
        result = combine(reduction, result, texel);
      }
    }
  }
  return result;
}

KERNEL Int average_over(IN(PyramidParams) p, IN(Image) image, IN(Span) x, IN(Span) y) {
  precise Float sum = splat(0.0f);
  for (Int row = y.first; any_lane(row <= y.last); row += 1) {
    for (Int column = x.first; any_lane(column <= x.last); column += 1) {
      Int texel = load_texel(image, min(column, x.last), min(row, y.last), 0);
      sum = sum + select(row <= y.last && column <= x.last, value_of(p.encoding, texel), 0.0f);
    }
  }
  Int count = (x.last - x.first + 1) * (y.last - y.first + 1);
  precise Float mean = sum * reciprocal(to_float(count));
  return nearness_of(p.encoding, stored_value(p, mean));
}

/// The steepest slope from the view axis of any sample in a span of pixels.
KERNEL Float steepest_slope(IN(Span) pixels, float scale, float offset, float sample_reach) {
  precise Float from_first = abs((to_float(pixels.first) + 0.5f) - offset);
  precise Float from_last = abs((to_float(pixels.last) + 0.5f) - offset);
  precise Float slope = (max(from_first, from_last) + sample_reach) * reciprocal(splat(scale));
  return slope;
}

/// Turns the reverse depth that stands for some pixels into a texel of level 0.
KERNEL Int encode_base(IN(PyramidParams) p, Int depth_bits, IN(Span) x, IN(Span) y) {
  precise Float value = from_bits(depth_bits);
  if (p.encoding == kEncodingStandard) {
    value = 1.0f - value;
  } else if (p.encoding != kEncodingReverse) {
    value = distance_at(p.optics, value);
  }
  if (p.encoding == kEncodingRadial && p.optics.divides != 0) {
    Float slope_x = steepest_slope(x, p.optics.scale_x, p.optics.offset_x, p.sample_reach);
    Float slope_y = steepest_slope(y, p.optics.scale_y, p.optics.offset_y, p.sample_reach);
    precise Float stretch_squared = 1.0f + (slope_x * slope_x + slope_y * slope_y);
    value = min(value * square_root(stretch_squared), kSkyDistance);
  }
  return nearness_of(p.encoding, stored_value(p, value));
}

KERNEL Int base_texel(IN(PyramidParams) p, IN(Image) depth, IN(Span) x, IN(Span) y) {
  return encode_base(p, combine_over(depth, p.reduction, x, y, p.depth_samples), x, y);
}

/// One texel of a level above 0, from the spans of the level below that it stands for.
KERNEL Int mip_texel(IN(PyramidParams) p, IN(Image) below, IN(Span) x, IN(Span) y) {
  if (p.reduction == kReduceAverage) return average_over(p, below, x, y);
  return combine_over(below, p.reduction, x, y, 1);
}

/// The same, without loops, for spans of at most two.
KERNEL Int narrow_mip_texel(IN(PyramidParams) p, IN(Image) below, IN(Span) x, IN(Span) y) {
  if (p.reduction == kReduceAverage) return average_over(p, below, x, y);
  Int upper = combine(p.reduction, load_texel(below, x.first, y.first, 0),
                      load_texel(below, x.last, y.first, 0));
  Int lower = combine(p.reduction, load_texel(below, x.first, y.last, 0),
                      load_texel(below, x.last, y.last, 0));
  return combine(p.reduction, upper, lower);
}

KERNEL_END

#endif
