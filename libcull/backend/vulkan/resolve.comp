#version 450
#extension GL_GOOGLE_include_directive : require
// Copies the depth out of keys, for a pyramid to be built from.

#include "libcull/backend/vulkan/raster_interface.h"
#include "libcull/backend/vulkan/shader_interface.h"

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { ImageConstants image; };
layout(std430, binding = 0) readonly buffer Keys { uvec2 keys[]; };
layout(std430, binding = 1) writeonly buffer Depth { uint depth_bits[]; };

void main() {
  int x = int(gl_GlobalInvocationID.x);
  if (x >= image.stride) return;
  int top = int(gl_WorkGroupID.y) * kCensusRows;
  for (int row = top; row < min(top + kCensusRows, image.rows); ++row) {
    depth_bits[row * image.stride + x] = keys[row * image.stride + x].y;
  }
}
