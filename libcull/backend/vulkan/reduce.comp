#version 450
#extension GL_GOOGLE_include_directive : require
// Builds level 0 of a pyramid, or some of the levels above it.

#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/lanes/lanes.h"

// Known when the pipeline is made, so that the driver can drop the code for other cases.
layout(constant_id = 0) const int kMakesBase = 0;
layout(constant_id = 1) const int kReduction = 0;
layout(constant_id = 2) const int kIsWide = 0;  // Whether a texel can have three sources a side.

layout(local_size_x = kReduceGroupSide, local_size_y = kReduceGroupSide) in;
layout(push_constant) uniform Push { ReduceConstants constants; };
layout(std430, binding = 0) readonly buffer Params { PyramidParams params; };
layout(std430, binding = 1) readonly buffer Depth { int depth_bits[]; };
layout(std430, binding = 2) coherent buffer Texels { int texels[]; };
layout(std430, binding = 3) coherent buffer Progress { uint groups_done; };

struct Image {
  bool is_depth;
  int offset;  // Of the first texel, or for the depth, from one plane to the next.
  int stride;
};

int load_texel(Image image, int x, int y, int plane) {
  int index = y * image.stride + x;
  if (image.is_depth) return depth_bits[plane * image.offset + index];
  return texels[image.offset + index];
}

#include "libcull/backend/vulkan/cut_short.glsl"
#include "libcull/kernels/reduce.h"

shared bool is_last_group;

ReduceAxis axis_of(int level, bool is_y) {
  // Not ?:, for which glslang 12 emits invalid SPIR-V when both sides are structs in a buffer.
  ReduceAxis axis = params.levels[level].x;
  if (is_y) axis = params.levels[level].y;
  if (kMakesBase != 0) return axis;
  return ReduceAxis(axis.source_size, axis.size, 2, 1, kCoverExact, kIsWide * axis.overlap,
                    kIsWide * axis.folds, 0);
}

// The texels of `level` that this workgroup's tile depends on. Neighbours can share some, and then
// write the same values. The last tile also takes the texels that a dropped edge leaves unused.
Span share_of(int level, bool is_y) {
  int group = int(is_y ? gl_WorkGroupID.y : gl_WorkGroupID.x);
  Span span = {group * constants.tile, (group + 1) * constants.tile - 1};
  for (int coarser = constants.last_level; coarser > level; --coarser) {
    ReduceAxis axis = axis_of(coarser, is_y);
    span = Span(source_span(axis, span.first).first, source_span(axis, span.last).last);
  }
  if (group + 1 == int(is_y ? gl_NumWorkGroups.y : gl_NumWorkGroups.x)) {
    span.last = axis_of(level, is_y).size - 1;
  }
  return span;
}

void make_texels(int level, bool from_depth, Span columns, Span rows) {
  PyramidParams p = params;
  p.reduction = kReduction;
  Image source = from_depth
                     ? Image(true, p.depth_plane_size, p.depth_stride)
                     : Image(false, params.levels[level - 1].offset, params.levels[level - 1].stride);
  ReduceAxis x_axis = axis_of(level, false);
  ReduceAxis y_axis = axis_of(level, true);
  int offset = params.levels[level].offset;
  int stride = params.levels[level].stride;
  for (int y = rows.first + int(gl_LocalInvocationID.y); y <= rows.last; y += kReduceGroupSide) {
    for (int x = columns.first + int(gl_LocalInvocationID.x); x <= columns.last;
         x += kReduceGroupSide) {
      Span x_span = source_span(x_axis, x);
      Span y_span = source_span(y_axis, y);
      texels[offset + y * stride + x] = kMakesBase != 0 ? base_texel(p, source, x_span, y_span)
                                        : kIsWide != 0  ? mip_texel(p, source, x_span, y_span)
                                                        : narrow_mip_texel(p, source, x_span, y_span);
    }
  }
  memoryBarrierBuffer();
  barrier();
}

void main() {
  int level = constants.first_level;
  if (level <= params.base_is_depth) {
    make_texels(level, true, share_of(level, false), share_of(level, true));
    ++level;
  }
  if (kMakesBase != 0) {
    report_if_cut_short(constants.tile);
    return;
  }
  for (; level <= constants.last_level; ++level) {
    make_texels(level, false, share_of(level, false), share_of(level, true));
  }
  if (constants.finishes == 0) return;

  if (gl_LocalInvocationIndex == 0) {
    is_last_group = atomicAdd(groups_done, 1) + 1 == gl_NumWorkGroups.x * gl_NumWorkGroups.y;
  }
  memoryBarrierBuffer();
  barrier();
  for (; is_last_group && level < params.level_count; ++level) {
    make_texels(level, false, Span(0, axis_of(level, false).size - 1),
                Span(0, axis_of(level, true).size - 1));
  }
}
