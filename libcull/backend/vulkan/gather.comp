#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the batches of the items to draw. The list has room for every batch of the scene.

#include "libcull/backend/vulkan/wide_numbers.glsl"

#include "libcull/backend/vulkan/raster_interface.h"
#include "libcull/backend/vulkan/shader_interface.h"

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { GatherConstants constants; };
layout(std430, binding = 0) buffer State { DrawState state; };
layout(std430, binding = 1) writeonly buffer Listed { ItemBatch listed[]; };
layout(std430, binding = 2) readonly buffer Batches { DeviceBatch batches[]; };
layout(std430, binding = 3) readonly buffer ItemBatches { ItemBatch item_batches[]; };
layout(std430, binding = 4) readonly buffer Only { uint only[]; };
layout(std430, binding = 5) readonly buffer Except { uint except[]; };
layout(std430, binding = 6) buffer Counts { uint64_t counts[]; };

#include "libcull/backend/vulkan/work_list.glsl"

shared int group_batches;
shared int group_triangles;
shared int list_start;

bool is_chosen(int index, out ItemBatch each) {
  if (index >= constants.batch_count) return false;
  each = item_batches[index];
  uint word = only[each.item / 32];
  if (constants.has_except != 0) word &= ~except[each.item / 32];
  if ((word >> (each.item % 32) & 1) == 0) return false;
  if ((batches[each.batch].layer & constants.layers) == 0) return false;
  if (constants.as_boxes == 0) return true;
  each.batch = 0;
  return index == 0 || item_batches[index - 1].item != each.item;
}

void main() {
  int local = int(gl_LocalInvocationIndex);
  if (local == 0) group_batches = group_triangles = 0;
  barrier();

  ItemBatch each;
  bool chosen = is_chosen(group_index() * kGroupSize + local, each);
  int place = 0;
  if (chosen) {
    place = atomicAdd(group_batches, 1);
    atomicAdd(group_triangles, batches[each.batch].triangle_count);
  }
  barrier();

  if (local == 0 && group_batches > 0) {
    list_start = atomicAdd(state.batches.count, group_batches);
    int end = list_start + group_batches;
    REQUEST_GROUPS(state.batches, end);
    atomicAdd(counts[kCountTriangles], uint64_t(group_triangles));
  }
  barrier();
  if (chosen) listed[list_start + place] = each;
}
