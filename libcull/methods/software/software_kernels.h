// The inner loops of software occlusion, and the plain data that they work on.
#pragma once

#include <cstdint>

#include "libcull/kernels/test_params.h"
#include "raster/instruction_set.h"
#include "raster/stages.h"

namespace cull::software {

inline constexpr int kTileWidth = 8;  ///< A tile's samples are the 32 bits of a word.
inline constexpr int kTileHeight = 4;
inline constexpr int kCellSide = 32;
inline constexpr int kBoxes = 8;  ///< How many boxes are projected together.

/// One sample of every pixel, by tiles, in an order that only the kernels know. Depths are
/// reversed, and each is a promise: no sample that it stands for is farther.
struct TilePlane {
  float* whole;  ///< For all of a tile.
  float* part;   ///< For the samples in `masks`; of no use unless nearer than `whole`.
  int32_t* masks;
  float* cells;  ///< For a square of tiles, as of the last `summarize`; rows are padded to kBoxes.
  int columns;   ///< Of cells.
  int rows;
  int height;  ///< In pixels.
};

/// The pixels, both ends included, whose samples a box may cover, and its nearest depth with the
/// bias. One that reaches the near plane has the whole screen, and is nearer than anything.
struct Sight {
  int16_t left;
  int16_t top;
  int16_t right;
  int16_t bottom;
  float depth;
};

inline constexpr float kBeforeAll = 2;

/// A bit or an entry for each box.
struct Sights {
  uint32_t inside;     ///< It touches the frustum. Nothing else is set for the others.
  uint32_t contained;  ///< It is wholly inside.
  int32_t left[kBoxes];
  int32_t top[kBoxes];
  int32_t right[kBoxes];
  int32_t bottom[kBoxes];
  float depth[kBoxes];

  [[nodiscard]] Sight operator[](int i) const {
    return {static_cast<int16_t>(left[i]), static_cast<int16_t>(top[i]),
            static_cast<int16_t>(right[i]), static_cast<int16_t>(bottom[i]), depth[i]};
  }
};

/// Centres and then three half axes, a coordinate a row.
struct alignas(32) BoxBlock {
  float words[12][kBoxes];
};

struct BoxJob {
  const BoxBlock* boxes;
  int count;
  float origin[3];  ///< What the centres are measured from, relative to the eye.
  bool needs_sights;
};

/// The rows of a table of pieces: their boxes in the mesh's own space, and cones of their normals.
enum PieceRow : uint8_t { kLowRow = 0, kHighRow = 3, kAxisRow = 6, kSineRow = 9, kPieceRows = 10 };

/// From a mesh's own space to the eye's: linear * (point - origin) + residual.
struct PiecePlacement {
  float origin[3];
  float linear[3][3];
  float residual[3];
  bool drops_backs;  ///< Whether pieces that face away from `origin` count as outside.
};

struct PieceJob {
  const PiecePlacement* placement;
  const float* table;  ///< At the first piece; padded.
  int stride;
  int count;
};

/// Indices a, b, c and d into a piece's vertices, a byte each from the lowest: the triangles abc
/// and acd. A triangle alone has c twice.
using PackedPair = uint32_t;

constexpr PackedPair pack_pair(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return a | b << 8 | c << 16 | d << 24;
}

struct PairJob {
  const kernels::SampleGrid* grid;
  const raster::Vertices* vertices;
  const PackedPair* pairs;  ///< Padded to whole lanes with any others.
  int pair_count;
  int keep;
  int cutting_planes;  ///< Pairs with a vertex outside any of these are listed, and not drawn.
};

struct PairList {
  int count;
  PackedPair pairs[raster::kBatchTriangles];
};

struct SightKernels {
  void (*see_boxes)(const kernels::TestParams& params, const BoxJob& job, Sights& sights);
  void (*see_pieces)(const kernels::TestParams& params, const PieceJob& job, Sights& sights);
};

struct TileKernels {
  void (*draw)(const PairJob& job, const TilePlane& plane, PairList& to_clip);
  void (*summarize)(const TilePlane& plane);
  bool (*hides)(const TilePlane& plane, Sight sight);
};

}  // namespace cull::software

namespace cull {

CULL_DECLARE_FOR(simd128, software::SightKernels, sight_kernels)
CULL_DECLARE_FOR(avx2, software::SightKernels, sight_kernels)
CULL_DECLARE_FOR(simd128, software::TileKernels, tile_kernels)
CULL_DECLARE_FOR(avx2, software::TileKernels, tile_kernels)
CULL_DECLARE_FOR(avx512, software::TileKernels, tile_kernels)

/// No more lanes than kBoxes.
inline const software::SightKernels& sight_kernels_for([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set >= InstructionSet::avx2) return avx2::sight_kernels;
#endif
  return simd128::sight_kernels;
}

/// Four lanes are the fewest that make a tile, and any processor runs them.
inline const software::TileKernels& tile_kernels_for([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512) return avx512::tile_kernels;
  if (set == InstructionSet::avx2) return avx2::tile_kernels;
#endif
  return simd128::tile_kernels;
}

}  // namespace cull
