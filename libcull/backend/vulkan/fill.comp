#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the large triangles that are queued, by tiles. An invocation finds each tile's
// triangle and edges; then the tiles that it touches are shared out.

#include "libcull/backend/vulkan/fill.glsl"

layout(local_size_x = kGroupSize) in;

struct Job {
  Primitive primitive;
  Patch area;
};

shared Job jobs[kTilesAGroup];
shared int job_count;

// Primitives are queued in the order of their tiles.
int primitive_of(int tile) {
  int count = state.primitive_counts[constants.sample_index];
  int found = 0;
  for (int leap = 1 << findMSB(count); leap > 0; leap >>= 1) {
    if (found + leap < count && first_tiles[found + leap] <= tile) found += leap;
  }
  return found;
}

void main() {
  int local = int(gl_LocalInvocationIndex);
  if (local == 0) job_count = 0;
  barrier();

  int tile = group_index() * kTilesAGroup + local;
  if (local < kTilesAGroup && tile < state.tiles[constants.sample_index].count) {
    int index = primitive_of(tile);
    Primitive p = primitives[index];
    uint own = tile - first_tiles[index];
    uint columns = tiles_over(reach_of(p)).x;
    Patch area = patch_of(p, tile_of(reach_of(p), int(own % columns), int(own / columns)));
    if (!is_empty(area)) jobs[atomicAdd(job_count, 1)] = Job(p, area);
  }
  barrier();

  int fragments = 0;
  for (int job = local / kTileLanes; job < job_count; job += kGroupSize / kTileLanes) {
    Primitive p = jobs[job].primitive;
    fragments += fill_patch(p, jobs[job].area, ivec2(local & 7, local >> 3 & 3), ivec2(8, 4));
    propose_shown(p.source.item);
  }
  count_fragments(fragments);
}
