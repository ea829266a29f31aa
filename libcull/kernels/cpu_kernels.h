// The kernels as C++ loops, compiled once for each instruction set.
#pragma once

#include <cstdint>

#include "libcull/kernels/test_params.h"
#include "raster/instruction_set.h"

namespace cull::kernels {

/// A built pyramid. Level 0 may be the depth image itself, so it has its own address.
struct PyramidView {
  const int32_t* base;
  const int32_t* texels;
  int32_t offsets[kMostLevels];
  int32_t strides[kMostLevels];
};

/// Some rows of one level.
struct ReduceJob {
  const PyramidParams* params;
  int level;
  const int32_t* source;
  int source_stride;
  int32_t* texels;  ///< The pyramid's storage.
  int first_row;
  int end_row;
};

/// The steps to one item's verdict; see Decision in test_bound.h.
struct Trace {
  int verdict;
  int skip;
  float left, top, right, bottom;  ///< The projected bound, in pixels.
  float nearest_distance;
  int first_column, first_row, last_column, last_row;  ///< The rectangle, in pixels.
  int level;
  int first_texel_x, first_texel_y, last_texel_x, last_texel_y;  ///< The footprint on that level.
  int32_t nearness;
  int32_t farthest;  ///< The nearness of the farthest texel read.
  int texels_read;
};

/// The items of some words of a set, 32 a word.
struct TestJob {
  const TestParams* params;
  const PyramidView* pyramid;
  const float* bounds;
  const uint32_t* wanted;
  uint32_t* verdict_planes[kVerdictPlanes];
  Trace* traces;  ///< One an item, or null.
  int first_word;
  int end_word;
};

struct CpuKernels {
  void (*reduce)(const ReduceJob& job);
  /// Returns how many texels it read.
  int64_t (*test)(const TestJob& job);
};

/// The value in the pyramid's encoding that a nearness stands for.
float decode_nearness(int encoding, int32_t nearness);

}  // namespace cull::kernels

namespace cull {
CULL_DISPATCH(kernels::CpuKernels, cpu_kernels)
}
