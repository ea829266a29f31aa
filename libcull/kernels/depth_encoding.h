// Depth as a pyramid holds it. A texel is a "nearness": the bits of its value, inverted in the
// encodings where farther is larger. Values are never negative, so nearness orders as an int and
// the farthest is always the minimum, with no float comparison to flush a denormal.
#ifndef CULL_KERNELS_DEPTH_ENCODING_H
#define CULL_KERNELS_DEPTH_ENCODING_H

#include "libcull/kernels/pyramid_params.h"
#include "raster/lanes/arithmetic.h"

KERNEL_BEGIN

KERNEL int nearness_flip(int encoding) {
  return encoding == kEncodingReverse ? 0 : -1;
}

KERNEL Int nearness_of(int encoding, Float value) {
  return bits_of(select(value > 1e-30f, value, 0.0f)) ^ nearness_flip(encoding);
}

KERNEL Float value_of(int encoding, Int nearness) {
  return from_bits(nearness ^ nearness_flip(encoding));
}

KERNEL Float reverse_depth_at(IN(Optics) optics, Float distance_along) {
  Float term =
      optics.depth_is_linear != 0 ? distance_along : reciprocal(max(distance_along, 1e-18f));
  precise Float depth = optics.depth_scale * term + optics.depth_offset;
  return depth;
}

KERNEL Float distance_at(IN(Optics) optics, Float reverse_depth) {
  precise Float above_offset = reverse_depth - optics.depth_offset;
  precise Float along = optics.depth_is_linear != 0
                            ? above_offset * reciprocal(splat(optics.depth_scale))
                            : optics.depth_scale * reciprocal(max(above_offset, 1e-18f));
  return select(reverse_depth > 0.0f, along, kSkyDistance);
}

/// The value of a surface at a distance, which for the radial encoding is from the eye.
KERNEL Float encode_distance(IN(Optics) optics, int encoding, Float distance_along) {
  if (encoding == kEncodingLinear || encoding == kEncodingRadial) return distance_along;
  Float reverse_depth = reverse_depth_at(optics, distance_along);
  precise Float standard = 1.0f - reverse_depth;
  return encoding == kEncodingReverse ? reverse_depth : standard;
}

/// Rounds to a multiple of `quantum`, of which there are at most 2^16 in the value.
KERNEL Float quantize(IN(PyramidParams) p, Float value, Float quantum, Float inverse_quantum) {
  precise Float steps = value * inverse_quantum;
  precise Float nearest = to_float(round_to_int(steps)) * quantum;
  if (p.rounding == kRoundNearest) return nearest;
  precise Float above = select(nearest < value, nearest + quantum, nearest);
  precise Float below = select(nearest > value, nearest - quantum, nearest);
  return p.rounding == kRoundAway && p.encoding != kEncodingReverse ? above : below;
}

/// What a texture of the pyramid's format gives back after `value` is written to it.
KERNEL Float stored_value(IN(PyramidParams) p, Float value) {
  if (p.storage == kStorageF32) return value;
  if (p.storage == kStorageUnorm16) {
    return quantize(p, value, splat(1.5259021896696422e-5f), splat(65535.0f));
  }
  // A half has 10 fraction bits, and below 2^-14 a fixed exponent. Overflow becomes the sky.
  Float bounded = min(value, 65536.0f);
  Int exponent = floor_log2(max(bounded, 6.103515625e-5f)) - 10;
  Float rounded = quantize(p, bounded, power_of_two(exponent), power_of_two(-exponent));
  return select(rounded > 65504.0f, p.rounding == kRoundTowardZero ? 65504.0f : kSkyDistance,
                rounded);
}

KERNEL_END

#endif
