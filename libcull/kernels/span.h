// Which source texels make each texel of a level. The axes are independent of each other.
#ifndef CULL_KERNELS_SPAN_H
#define CULL_KERNELS_SPAN_H

#include "libcull/kernels/pyramid_params.h"
#include "raster/lanes/lanes.h"

KERNEL_BEGIN

/// Texels or pixels along one axis, both ends included.
struct Span {
  Int first;
  Int last;
};

KERNEL Int divide_index(Int value, int divisor) {
  return divisor == 1 ? value : value / divisor;
}

KERNEL Span source_span(IN(ReduceAxis) axis, Int texel) {
  Int first;
  Int last;
  if (axis.cover == kCoverExact) {
    first = divide_index(texel * axis.numerator, axis.denominator);
    last = divide_index((texel + 1) * axis.numerator - 1, axis.denominator) + axis.overlap;
    if (axis.folds != 0) last = select(texel == axis.size - 1, axis.source_size - 1, last);
  } else if (axis.cover == kCoverTap) {
    // The two texels that a bilinear tap at the centre would weigh.
    first = max((2 * texel + 1) * axis.numerator - axis.denominator, 0) / (2 * axis.denominator);
    last = first + 1;
  } else {
    first = (16 * texel + axis.point_offset) * axis.numerator / (16 * axis.denominator);
    last = first;
  }
  Span span = {min(first, axis.source_size - 1), min(last, axis.source_size - 1)};
  return span;
}

KERNEL_END

#endif
