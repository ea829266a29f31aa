// Moving lanes to and from memory. For the C++ loops around kernels; shaders index buffers.
#pragma once

#include "raster/lanes/lanes.h"

KERNEL_BEGIN

template <class Vector>
KERNEL Vector load(const void* source) {
  Vector value;
  __builtin_memcpy(&value, source, sizeof value);
  return value;
}

template <class Vector>
KERNEL void store(void* destination, Vector value) {
  __builtin_memcpy(destination, &value, sizeof value);
}

/// 0, 1, 2...
KERNEL Int lane_indices() {
  static constexpr int32_t kIndices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load<Int>(kIndices);
}

/// All bits set in lane i if bit i is set.
KERNEL Mask mask_of_bits(uint32_t bits) {
  return ((splat(static_cast<int>(bits)) >> lane_indices()) & 1) != 0;
}

/// The 4-byte words at `index` where `mask` is set, and `otherwise` elsewhere.
KERNEL Int gather(const void* words, Int index, Mask mask, Int otherwise) {
#if CULL_LANES == 16
  return (Int)_mm512_mask_i32gather_epi32((__m512i)otherwise, lane_bits(mask), (__m512i)index,
                                          words, 4);
#elif CULL_LANES == 8
  return (Int)_mm256_mask_i32gather_epi32((__m256i)otherwise, static_cast<const int*>(words),
                                          (__m256i)index, (__m256i)mask, 4);
#else
  UNROLL for (int lane = 0; lane < kLanes; ++lane) {
    const char* word = static_cast<const char*>(words) + int64_t{4} * index[lane];
    if (mask[lane] != 0) otherwise[lane] = load<int32_t>(word);
  }
  return otherwise;
#endif
}

KERNEL Int gather(const void* words, Int index) {
  return gather(words, index, every_lane(true), Int{});
}

/// The words at `index` in one of two arrays, neither empty, where `mask` is set, and 0 elsewhere.
KERNEL Int gather_either(Mask in_first, const int32_t* first, const int32_t* second, Int index,
                         Mask mask) {
#if CULL_LANES == 16
  return gather(first, index, mask & in_first, gather(second, index, mask & ~in_first, Int{}));
#else
  // Quicker than two gather instructions of this width.
  const int32_t* const arrays[2] = {second, first};
  const uint32_t choices = lane_bits(in_first & mask);
  const auto places = (Unsigned)(index & mask);
  Int words;
  UNROLL for (int lane = 0; lane < kLanes; ++lane) {
    words[lane] = arrays[choices >> lane & 1][places[lane]];
  }
  return words & mask;
#endif
}

/// Entries of a table that fits in registers, which is much quicker than a gather.
KERNEL Int look_up_16(const int32_t (&table)[16], Int index) {
#if CULL_LANES == 16
  return (Int)_mm512_permutexvar_epi32((__m512i)index, load<__m512i>(table));
#elif CULL_LANES == 8
  return select(index << 28,
                (Int)_mm256_permutevar8x32_epi32(load<__m256i>(table + 8), (__m256i)index),
                (Int)_mm256_permutevar8x32_epi32(load<__m256i>(table), (__m256i)index));
#else
  return gather(table, index & 15);
#endif
}

/// Lanes `first`, `first` + 2... of `low` followed by `high`.
template <int first>
KERNEL Int alternate_lanes(Int low, Int high) {
#define CULL_FOUR(at) first + (at), first + (at) + 2, first + (at) + 4, first + (at) + 6
#if CULL_LANES == 16
  return __builtin_shufflevector(low, high, CULL_FOUR(0), CULL_FOUR(8), CULL_FOUR(16),
                                 CULL_FOUR(24));
#elif CULL_LANES == 8
  return __builtin_shufflevector(low, high, CULL_FOUR(0), CULL_FOUR(8));
#elif CULL_LANES == 4
  return __builtin_shufflevector(low, high, CULL_FOUR(0));
#else
  return first == 0 ? low : high;
#endif
#undef CULL_FOUR
}

KERNEL_END
