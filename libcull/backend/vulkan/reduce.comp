#version 450
#extension GL_GOOGLE_include_directive : require
// Builds levels of a pyramid.

#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/lanes/lanes.h"

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { ReduceConstants constants; };
layout(std430, binding = 0) readonly buffer Params { PyramidParams params; };
layout(std430, binding = 1) readonly buffer Depth { int depth_bits[]; };
layout(std430, binding = 2) coherent buffer Texels { int texels[]; };
layout(std430, binding = 3) coherent buffer Progress { uint groups_done; };

struct Image {
  bool is_depth;
  int offset;
  int stride;
};

int load_texel(Image image, int x, int y, int plane) {
  int index = y * image.stride + x;
  if (image.is_depth) return depth_bits[plane * params.depth_plane_size + index];
  return texels[image.offset + index];
}

#include "libcull/kernels/reduce.h"

shared bool is_last_group;

// The texels of `level` that this workgroup's tile depends on. Neighbours can share some, and then
// write the same values. The last tile also takes the texels that a dropped edge leaves unused.
Span share_of(int level, bool is_y) {
  int group = int(is_y ? gl_WorkGroupID.y : gl_WorkGroupID.x);
  Span span = {group * constants.tile, (group + 1) * constants.tile - 1};
  for (int coarser = constants.last_level; coarser > level; --coarser) {
    ReduceAxis axis = is_y ? params.levels[coarser].y : params.levels[coarser].x;
    span = Span(source_span(axis, span.first).first, source_span(axis, span.last).last);
  }
  if (group + 1 == int(is_y ? gl_NumWorkGroups.y : gl_NumWorkGroups.x)) {
    span.last = (is_y ? params.levels[level].y.size : params.levels[level].x.size) - 1;
  }
  return span;
}

void make_texels(int index, Span columns, Span rows) {
  Level level = params.levels[index];
  Image source = Image(true, 0, params.depth_stride);
  if (index > params.base_is_depth) {
    source = Image(false, params.levels[index - 1].offset, params.levels[index - 1].stride);
  }
  int width = columns.last - columns.first + 1;
  int count = width * (rows.last - rows.first + 1);
  for (int i = int(gl_LocalInvocationIndex); i < count; i += kGroupSize) {
    int x = columns.first + i % width;
    int y = rows.first + i / width;
    texels[level.offset + y * level.stride + x] =
        reduce_texel(params, index, source, source_span(level.x, x), source_span(level.y, y));
  }
  memoryBarrierBuffer();
  barrier();
}

void main() {
  for (int level = constants.first_level; level <= constants.last_level; ++level) {
    make_texels(level, share_of(level, false), share_of(level, true));
  }
  if (constants.finishes == 0) return;

  if (gl_LocalInvocationIndex == 0) {
    is_last_group = atomicAdd(groups_done, 1) + 1 == gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    if (is_last_group) groups_done = 0;
  }
  barrier();
  if (!is_last_group) return;
  memoryBarrierBuffer();
  for (int level = constants.last_level + 1; level < params.level_count; ++level) {
    make_texels(level, Span(0, params.levels[level].x.size - 1),
                Span(0, params.levels[level].y.size - 1));
  }
}
