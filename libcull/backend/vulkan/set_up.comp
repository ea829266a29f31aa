#version 450
#extension GL_GOOGLE_include_directive : require
// A workgroup sets up one batch, with a vertex and a triangle an invocation. It fills the small
// triangles, queues the large ones, and lists the batch for clip.comp if any must be cut.

#include "libcull/backend/vulkan/queue.glsl"

const int kSmallPixels = 32;

shared ivec4 screen[kGroupSize];  // x, y, the bits of the depth, and the planes outside.
shared uint group_queued;         // See request_for.
shared ivec2 queue_start;
shared bool any_is_cut;

ScreenVertex unpacked(ivec4 words) { return ScreenVertex(words.x, words.y, from_bits(words.z)); }

bool set_up_whole(ItemBatch source, int triangle, inout Primitive p) {
  ivec4 a = screen[corner_of(triangle, 0)];
  ivec4 b = screen[corner_of(triangle, 1)];
  ivec4 c = screen[corner_of(triangle, 2)];
  if ((a.w & b.w & c.w) != 0) return false;
  if (((a.w | b.w | c.w) & kCuttingPlanes) == 0) {
    return make_primitive(source, triangle, unpacked(a), unpacked(b), unpacked(c), p);
  }
  any_is_cut = true;
  return false;
}

bool is_small(Reach reach) {
  return (reach.right - reach.left + 1) * (reach.bottom - reach.top + 1) <= kSmallPixels;
}

// 8 bits count primitives, and the other 24 their tiles after the first, which just fit when every
// triangle of a batch spans the largest image.
uint request_for(Primitive p) { return uint(tile_count_of(p) - 1) << 8 | 1u; }

ivec2 primitives_and_tiles(uint requests) {
  return ivec2(requests & 0xFFu, (requests >> 8) + (requests & 0xFFu));
}

void list_for_clipping(ItemBatch source) {
  int end = atomicAdd(state.cut_batches[constants.sample_index].count, 1) + 1;
  listed[constants.batch_count + end - 1] = source;
  REQUEST_GROUPS(state.cut_batches[constants.sample_index], end);
}

void main() {
  if (group_index() >= state.batches.count) return;
  int local = int(gl_LocalInvocationIndex);
  ItemBatch source = listed[group_index()];
  DeviceBatch batch = batches[source.batch];
  bool is_live = local < batch.triangle_count;
  int triangle = 0;
  if (is_live) triangle = triangles[batch.first_triangle + local];
  if (local < batch.vertex_count) {
    ClipVertex v = clip_vertex(source.item, batch.first_vertex + local);
    ScreenVertex s = to_screen(constants.grid, draws[source.item].bias, v);
    screen[local] = ivec4(s.x, s.y, bits_of(s.depth), outside_planes(constants.grid, v));
  }
  if (local == 0) {
    group_queued = 0;
    any_is_cut = false;
  }
  barrier();

  Primitive p;
  is_live = is_live && set_up_whole(source, triangle, p);
  bool is_large = is_live && !is_small(reach_of(p));
  uint before = 0;
  if (is_large) before = atomicAdd(group_queued, request_for(p));
  barrier();

  if (local == 0 && group_queued != 0) {
    ivec2 wanted = primitives_and_tiles(group_queued);
    queue_start = reserve(wanted.x, wanted.y);
  }
  if (local == kGroupSize - 1 && any_is_cut) list_for_clipping(source);
  barrier();

  if (is_large && queue_start.x >= 0) {
    enqueue(p, queue_start + primitives_and_tiles(before));
  } else if (is_live) {
    fill_alone(p);
    propose_shown(source.item);
    report_if_cut_short(constants.grid.width);
  }
}
