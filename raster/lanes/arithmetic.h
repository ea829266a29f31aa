// Division, roots and logarithms from multiplies, adds and bit operations, which every device
// rounds alike. The hardware's own versions differ by a few ULP between devices.
#ifndef CULL_LANES_ARITHMETIC_H
#define CULL_LANES_ARITHMETIC_H

#include "raster/lanes/lanes.h"

KERNEL_BEGIN

/// Flips the sign bit. Given `-x`, NVIDIA's compiler folds the minus into x and forgets `precise`.
KERNEL Float negated(Float value) {
  return from_bits(bits_of(value) ^ (-2147483647 - 1));
}

/// Within 1 ULP for magnitudes from 1e-37 to 1e37: a guess from the exponent, then Newton steps.
KERNEL Float reciprocal(Float value) {
  Float guess = from_bits(wrapping_difference(splat(0x7EF311C7), bits_of(value)));
  precise Float rough = guess * (2.0f - value * guess);
  precise Float close = rough * (2.0f - value * rough);
  precise Float result = close + close * (1.0f - value * close);
  return result;
}

/// Within 4 ULP; values below 1e-30 count as that.
KERNEL Float square_root(Float value) {
  Float bounded = max(value, 1e-30f);
  precise Float inverse_root = from_bits(0x5F3759DF - (bits_of(bounded) >> 1));
  for (int newton_step = 0; newton_step < 3; ++newton_step) {
    inverse_root = inverse_root * (1.5f - (0.5f * bounded) * inverse_root * inverse_root);
  }
  precise Float result = bounded * inverse_root;
  return result;
}

/// To nearest, ties to even, for magnitudes up to 2^22: floats near 1.5 * 2^23 are whole numbers.
KERNEL Int round_to_int(Float value) {
  precise Float shifted = value + 12582912.0f;
  return wrapping_difference(bits_of(shifted), splat(0x4B400000));
}

/// For magnitudes below 2^31.
KERNEL Int floor_to_int(Float value) {
  Int truncated = to_int(value);
  return select(to_float(truncated) > value, truncated - 1, truncated);
}

KERNEL Int ceil_to_int(Float value) {
  return -floor_to_int(negated(value));
}

/// For positive normal values.
KERNEL Int floor_log2(Float value) {
  return (bits_of(value) >> 23) - 127;
}
KERNEL Int ceil_log2(Float value) {
  return ((bits_of(value) - 1) >> 23) - 126;
}

KERNEL Float power_of_two(Int exponent) {
  return from_bits((exponent + 127) << 23);
}

KERNEL_END

#endif
