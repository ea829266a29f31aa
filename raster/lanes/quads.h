// Records of four words, one a lane. Whole records and a transpose are quicker than four gathers.
#pragma once

#include "raster/lanes/memory.h"

KERNEL_BEGIN

struct Quads {
  Int words[4];
};

#if CULL_LANES == 1

template <class AddressOf>
KERNEL Quads load_quads(const AddressOf& address_of) {
  return load<Quads>(address_of(0));
}

KERNEL void store_quads(void* records, const Quads& quads) {
  store(records, quads);
}

#else

/// Transposes each 4x4 block that the same four lanes of the four vectors form.
KERNEL Quads transposed(const Quads& in) {
#define CULL_BLOCK(at, i, j, k, l) (at) + (i), (at) + (j), (at) + (k), (at) + (l)
#if CULL_LANES == 16
#define CULL_BLOCKS(...)                                                              \
  CULL_BLOCK(0, __VA_ARGS__), CULL_BLOCK(4, __VA_ARGS__), CULL_BLOCK(8, __VA_ARGS__), \
      CULL_BLOCK(12, __VA_ARGS__)
#elif CULL_LANES == 8
#define CULL_BLOCKS(...) CULL_BLOCK(0, __VA_ARGS__), CULL_BLOCK(4, __VA_ARGS__)
#else
#define CULL_BLOCKS(...) __VA_ARGS__
#endif
  constexpr int n = kLanes;
  const auto& [a, b, c, d] = in.words;
  const Int ab_low = __builtin_shufflevector(a, b, CULL_BLOCKS(0, n, 1, n + 1));
  const Int ab_high = __builtin_shufflevector(a, b, CULL_BLOCKS(2, n + 2, 3, n + 3));
  const Int cd_low = __builtin_shufflevector(c, d, CULL_BLOCKS(0, n, 1, n + 1));
  const Int cd_high = __builtin_shufflevector(c, d, CULL_BLOCKS(2, n + 2, 3, n + 3));
  return {{__builtin_shufflevector(ab_low, cd_low, CULL_BLOCKS(0, 1, n, n + 1)),
           __builtin_shufflevector(ab_low, cd_low, CULL_BLOCKS(2, 3, n + 2, n + 3)),
           __builtin_shufflevector(ab_high, cd_high, CULL_BLOCKS(0, 1, n, n + 1)),
           __builtin_shufflevector(ab_high, cd_high, CULL_BLOCKS(2, 3, n + 2, n + 3))}};
#undef CULL_BLOCKS
#undef CULL_BLOCK
}

/// The record at `address_of(lane)` for each lane.
template <class AddressOf>
KERNEL Quads load_quads(const AddressOf& address_of) {
  Quads rows;
  UNROLL for (int row = 0; row < 4; ++row) {
#if CULL_LANES == 4
    rows.words[row] = load<Int>(address_of(row));
#else
    const auto pair_from = [&](int lane) {
      return _mm256_set_m128i(load<__m128i>(address_of(lane + 4)), load<__m128i>(address_of(lane)));
    };
#if CULL_LANES == 8
    rows.words[row] = (Int)pair_from(row);
#else
    rows.words[row] =
        (Int)_mm512_inserti32x8(_mm512_castsi256_si512(pair_from(row)), pair_from(row + 8), 1);
#endif
#endif
  }
  return transposed(rows);
}

/// To consecutive records.
KERNEL void store_quads(void* records, const Quads& quads) {
  const Quads rows = transposed(quads);
  UNROLL for (int lane = 0; lane < kLanes; ++lane) {
    const char* row = reinterpret_cast<const char*>(&rows.words[lane % 4]);
    __builtin_memcpy(static_cast<char*>(records) + 16 * lane, row + lane / 4 * 16, 16);
  }
}

#endif

KERNEL_END
