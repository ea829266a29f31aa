// A block is 32 pixels wide and kLanes high: a row a lane while its samples are found, and a tile
// a lane in memory.
#pragma once

#include <utility>

#include "libcull/methods/software/software_kernels.h"
#include "raster/lanes/memory.h"

KERNEL_BEGIN

inline constexpr int kBlockWidth = software::kCellSide;
inline constexpr int kBlockShift = 5;
inline constexpr int kBandsInCell = software::kCellSide / kLanes;

KERNEL int block_at(const software::TilePlane& plane, int column, int band) {
  return (band * plane.columns + column) * kLanes;
}

KERNEL int cell_stride(const software::TilePlane& plane) {
  return (plane.columns + software::kBoxes - 1) & -software::kBoxes;
}

/// The bits from `first` up, for any `first`.
KERNEL Int ones_from(Int first) {
#if CULL_LANES == 16
  return (Int)_mm512_sllv_epi32((__m512i)splat(-1), (__m512i)max(first, 0));
#elif CULL_LANES == 8
  return (Int)_mm256_sllv_epi32((__m256i)splat(-1), (__m256i)max(first, 0));
#else
  return (Int)((Unsigned)splat(-1) << (Unsigned)clamp(first, 0, 31)) & (first < 32);
#endif
}

/// Four rows of 32 samples become four tiles: a transposition of their bytes.
KERNEL Int as_tiles(Int rows) {
  using Bytes [[gnu::vector_size(4 * CULL_LANES)]] = uint8_t;
#define CULL_TILE(at) (at), (at) + 4, (at) + 8, (at) + 12
#define CULL_TILES(at) CULL_TILE(at), CULL_TILE((at) + 1), CULL_TILE((at) + 2), CULL_TILE((at) + 3)
#if CULL_LANES == 16
  return (Int)__builtin_shufflevector((Bytes)rows, (Bytes)rows, CULL_TILES(0), CULL_TILES(16),
                                      CULL_TILES(32), CULL_TILES(48));
#elif CULL_LANES == 8
  return (Int)__builtin_shufflevector((Bytes)rows, (Bytes)rows, CULL_TILES(0), CULL_TILES(16));
#else
  return (Int)__builtin_shufflevector((Bytes)rows, (Bytes)rows, CULL_TILES(0));
#endif
#undef CULL_TILES
#undef CULL_TILE
}

/// Each lane, or the one whose index differs from its own by `bit` if that is less.
template <int bit, int... lane>
KERNEL Int least_of_pairs(Int values, std::integer_sequence<int, lane...> /*lanes*/) {
  return min(values, __builtin_shufflevector(values, values, ((lane ^ bit) % kLanes)...));
}

KERNEL int least_lane(Int values) {
  constexpr auto kAll = std::make_integer_sequence<int, kLanes>();
  values = least_of_pairs<4>(least_of_pairs<8>(values, kAll), kAll);
  return least_of_pairs<1>(least_of_pairs<2>(values, kAll), kAll)[0];
}

KERNEL int lesser(int a, int b) {
  return a < b ? a : b;
}

KERNEL int greater(int a, int b) {
  return a > b ? a : b;
}

inline void summarize_tiles(const software::TilePlane& plane) {
  const int bands = (plane.height + kLanes - 1) / kLanes;
  for (int row = 0; row < plane.rows; ++row) {
    const int end_band = lesser((row + 1) * kBandsInCell, bands);
    for (int column = 0; column < plane.columns; ++column) {
      Int farthest = bits_of(splat(1.0F));  // Depths are never negative, so they order as ints.
      for (int band = row * kBandsInCell; band < end_band; ++band) {
        farthest = min(farthest, load<Int>(plane.whole + block_at(plane, column, band)));
      }
      store(plane.cells + (row * cell_stride(plane) + column), least_lane(farthest));
    }
  }
}

/// Whether the tiles of one cell hide the part of a sight that lies in it.
KERNEL bool cell_hides(const software::TilePlane& plane, software::Sight sight, int column,
                       int row) {
  const Int pixels = ones_from(splat(sight.left - column * kBlockWidth)) &
                     ~ones_from(splat(sight.right + 1 - column * kBlockWidth));
  const Float depth = splat(sight.depth);
  const int first_band = greater(sight.top, row * software::kCellSide) / kLanes;
  const int last_band = lesser(sight.bottom, (row + 1) * software::kCellSide - 1) / kLanes;
  for (int band = first_band; band <= last_band; ++band) {
    const int at = block_at(plane, column, band);
    const Int y = lane_indices() + band * kLanes;
    const Int wanted = as_tiles(pixels & (y >= sight.top) & (y <= sight.bottom));
    const Int hidden = (depth < load<Float>(plane.whole + at)) |
                       ((depth < load<Float>(plane.part + at)) & load<Int>(plane.masks + at));
    if (any_lane((wanted & ~hidden) != 0)) return false;
  }
  return true;
}

inline bool tiles_hide(const software::TilePlane& plane, software::Sight sight) {
  if (sight.left > sight.right || sight.top > sight.bottom) return true;
  const int first_column = sight.left / kBlockWidth;
  const int last_column = sight.right / kBlockWidth;
  for (int row = sight.top / software::kCellSide; row <= sight.bottom / software::kCellSide;
       ++row) {
    for (int column = first_column; column <= last_column; column += kLanes) {
      const Float cells = load<Float>(plane.cells + (row * cell_stride(plane) + column));
      uint32_t open = lane_bits((cells <= sight.depth) & (lane_indices() <= last_column - column));
      for (; open != 0; open &= open - 1) {
        if (!cell_hides(plane, sight, column + __builtin_ctz(open), row)) return false;
      }
    }
  }
  return true;
}

KERNEL_END
