// What the host and the compute shaders agree on, beyond the kernels' own parameters.
#ifndef CULL_BACKEND_VULKAN_SHADER_INTERFACE_H
#define CULL_BACKEND_VULKAN_SHADER_INTERFACE_H

#include "libcull/kernels/test_params.h"

SHARED_BEGIN

const int kGroupSize = 128;  ///< The most that every device allows.
const int kReduceGroupSide = 8;

/// A workgroup makes `tile` x `tile` texels of `last_level` and all that they are made from,
/// back to `first_level`.
struct ReduceConstants {
  int first_level;
  int last_level;
  int tile;
  int finishes;  ///< Whether the last workgroup to end goes on to make the remaining levels.
};

struct TestConstants {
  int item_count;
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
