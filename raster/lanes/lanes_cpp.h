// The lane types as compiler vectors, CULL_LANES wide, in the namespace cull::CULL_TARGET.
#pragma once

#include <cstdint>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#define KERNEL_BEGIN            \
  namespace cull::CULL_TARGET { \
  using namespace cull::kernels;
#define KERNEL_END }
#define KERNEL [[gnu::always_inline]] inline
#define UNROLL _Pragma("GCC unroll 16")
#define IN(type) const type&  // NOLINT(bugprone-macro-parentheses)
#define precise               // C++ gets this from -ffp-contract=off.

namespace cull::kernels {}

KERNEL_BEGIN

inline constexpr int kLanes = CULL_LANES;

using Float [[gnu::vector_size(4 * CULL_LANES)]] = float;
using Int [[gnu::vector_size(4 * CULL_LANES)]] = int32_t;
using Unsigned [[gnu::vector_size(4 * CULL_LANES)]] = uint32_t;
using Mask = Int;  ///< All bits set where true.

KERNEL Float splat(float value) {
  return value - Float{};
}
KERNEL Int splat(int value) {
  return value - Int{};
}
KERNEL Float splat(Float value) {
  return value;
}
KERNEL Int splat(Int value) {
  return value;
}
KERNEL Mask every_lane(bool condition) {
  return splat(condition ? -1 : 0);
}

KERNEL Float to_float(Int value) {
  return __builtin_convertvector(value, Float);
}
/// Truncates.
KERNEL Int to_int(Float value) {
  return __builtin_convertvector(value, Int);
}
KERNEL Int bits_of(Float value) {
  return (Int)value;
}
KERNEL Float from_bits(Int bits) {
  return (Float)bits;
}
KERNEL Int wrapping_product(Int a, Int b) {
  return (Int)((Unsigned)a * (Unsigned)b);
}
KERNEL Int wrapping_difference(Int a, Int b) {
  return (Int)((Unsigned)a - (Unsigned)b);
}

/// Bit i is the sign bit of lane i.
KERNEL uint32_t lane_bits(Mask mask) {
#if CULL_LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif CULL_LANES == 8
  return _mm256_movemask_ps((__m256)mask);
#elif CULL_LANES == 4 && defined(__SSE2__)
  return _mm_movemask_ps((__m128)mask);
#else
  uint32_t bits = 0;
  UNROLL for (int lane = 0; lane < kLanes; ++lane) bits |= (mask[lane] < 0 ? 1U : 0U) << lane;
  return bits;
#endif
}

KERNEL bool any_lane(Mask mask) {
  return lane_bits(mask) != 0;
}

template <class A, class B>
KERNEL auto select(Mask mask, A if_set, B if_clear) {
#if CULL_LANES == 8
  using Result = decltype(splat(if_set));
  return (Result)_mm256_blendv_ps((__m256)splat(if_clear), (__m256)splat(if_set), (__m256)mask);
#else
  return mask ? splat(if_set) : splat(if_clear);
#endif
}

KERNEL Int smaller(Int a, Int b) {
  return a < b ? a : b;
}
KERNEL Int larger(Int a, Int b) {
  return a > b ? a : b;
}
#if CULL_LANES == 16
KERNEL Float smaller(Float a, Float b) {
  return _mm512_min_ps(a, b);
}
KERNEL Float larger(Float a, Float b) {
  return _mm512_max_ps(a, b);
}
#elif CULL_LANES == 8
KERNEL Float smaller(Float a, Float b) {
  return _mm256_min_ps(a, b);
}
KERNEL Float larger(Float a, Float b) {
  return _mm256_max_ps(a, b);
}
#else
KERNEL Float smaller(Float a, Float b) {
  return a < b ? a : b;
}
KERNEL Float larger(Float a, Float b) {
  return a > b ? a : b;
}
#endif

template <class A, class B>
KERNEL auto min(A a, B b) {
  return smaller(splat(a), splat(b));
}

template <class A, class B>
KERNEL auto max(A a, B b) {
  return larger(splat(a), splat(b));
}

template <class A, class B, class C>
KERNEL auto clamp(A value, B low, C high) {
  return min(max(value, low), high);
}

KERNEL Float abs(Float value) {
  return from_bits(bits_of(value) & 0x7FFFFFFF);
}

KERNEL_END
