#version 450
#extension GL_GOOGLE_include_directive : require
// Finds where each item owns samples. An invocation goes down part of a column of keys.

#include "libcull/backend/vulkan/raster_interface.h"
#include "libcull/backend/vulkan/shader_interface.h"

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { ImageConstants image; };
layout(std430, binding = 0) readonly buffer Keys { uvec2 keys[]; };

#define PROPOSALS_BINDING 1
#include "libcull/backend/vulkan/proposal.glsl"

void main() {
  int x = int(gl_GlobalInvocationID.x);
  if (x >= image.width) return;
  int top = int(gl_WorkGroupID.y) * kCensusRows;
  uint inverted_id = 0;
  Proposal run = kNoProposal;
  for (int row = top; row < min(top + kCensusRows, image.rows); ++row) {
    uint here = keys[row * image.stride + x].x;
    if (here != inverted_id) {
      propose(~inverted_id, run);
      run = kNoProposal;
      inverted_id = here;
    }
    if (here != 0) add_sample(run, x, row % image.height);
  }
  propose(~inverted_id, run);
}
