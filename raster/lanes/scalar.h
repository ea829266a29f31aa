// The prelude of kernels that work on one value at a time and may use doubles. They keep the rules
// of lanes.h, except that they branch freely and divide through `quotient`.
#ifndef CULL_LANES_SCALAR_H
#define CULL_LANES_SCALAR_H

#ifdef __cplusplus

#include <cmath>

#define SCALAR_BEGIN namespace cull::raster::scalar {
#define SCALAR_END }
#define SCALAR inline
#define IN(type) const type&  // NOLINT(bugprone-macro-parentheses)
#define INOUT(type) type&     // NOLINT(bugprone-macro-parentheses)
#define precise

SCALAR_BEGIN

using std::floor;

inline double quotient(double dividend, double divisor) {
  return dividend / divisor;
}

SCALAR_END

#else

#include "raster/lanes/lanes.h"

#define SCALAR_BEGIN
#define SCALAR_END
#define SCALAR
#define INOUT(type) inout type

/// The upper 26 bits of a value, so that products of halves are exact.
double upper_half(double value) {
  precise double scaled = value * double(134217729);
  precise double upper = scaled - (scaled - value);
  return upper;
}

/// Rounded as IEEE 754 rounds it, which Vulkan does not promise. The device's answer is corrected
/// by its exact remainder (Dekker, "A floating-point technique for extending the available
/// precision").
double quotient(double dividend, double divisor) {
  precise double rough = dividend / divisor;
  precise double product = rough * divisor;
  double a = upper_half(rough);
  double b = upper_half(divisor);
  precise double a_rest = rough - a;
  precise double b_rest = divisor - b;
  precise double lost = (((a * b - product) + a * b_rest) + a_rest * b) + a_rest * b_rest;
  precise double corrected = rough + ((dividend - product) - lost) / divisor;
  return corrected;
}

#endif

#endif
