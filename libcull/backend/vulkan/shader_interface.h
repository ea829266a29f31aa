// What the host and the compute shaders agree on, beyond the kernels' own parameters.
#ifndef CULL_BACKEND_VULKAN_SHADER_INTERFACE_H
#define CULL_BACKEND_VULKAN_SHADER_INTERFACE_H

#include "libcull/kernels/test_params.h"

SHARED_BEGIN

const int kGroupSize = 128;  ///< The most that every device allows.
const int kReduceGroupSide = 8;
const int kFaultBinding = 11;  ///< The stream binds it for every shader; see cut_short.glsl.

/// The 64-bit counters of a workspace.
const int kCountTriangles = 0;
const int kCountTexels = 1;
const int kCountFragments = 4;  ///< The first of kFragmentCounters.
const int kFragmentCounters = 1024;
const int kCounts = kCountFragments + kFragmentCounters;

/// A workgroup makes `tile` x `tile` texels of `last_level` and all that they are made from,
/// back to `first_level`.
struct ReduceConstants {
  int first_level;
  int last_level;
  int tile;
  int finishes;  ///< Whether the last workgroup to end goes on to make the remaining levels.
};

/// The level that halve.comp starts from.
struct HalveConstants {
  int level;
  int width;
  int height;
  int offset;
  int stride;
  int level_count;
  int finishes;  ///< Whether the last workgroup to end goes on to make six more levels.
};

struct TestConstants {
  int item_count;
  int words;
  int plane_stride;
  int has_only;
  int has_except;
  int list_stride;  ///< Words an entry; 0 for no list.
};

struct TestInputs {
  TestParams params;
  int level_offsets[kMostLevels];
  int level_strides[kMostLevels];
};

SHARED_END

#endif
