#version 450
#extension GL_GOOGLE_include_directive : require
// The usual way to compact: each item that passes takes its place in the list with an atomic.

#include "libcull/backend/vulkan/test_item.glsl"

void main() {
  uint item = gl_GlobalInvocationID.x;
  uint texels_read = 0;
  if (verdict_of(item, texels_read) == kVerdictDrawn) list_words[atomicAdd(list_count, 1)] = item;
}
