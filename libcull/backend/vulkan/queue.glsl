// What set_up.comp and clip.comp share: setting a triangle up, and the queue of large ones. When
// that is full, an invocation fills its triangle alone, so none is ever lost.
//
// No barrier may follow a fill: on NVIDIA, lanes that had not met again after its loops lost
// counts, and the device.

#include "libcull/backend/vulkan/fill.glsl"

#include "libcull/backend/vulkan/cut_short.glsl"

const int kMostTiles = 1 << 28;
const int kPrimitiveBits = 28;  // Of `queued`; the rest count tiles.

layout(local_size_x = kGroupSize) in;

bool make_primitive(ItemBatch source, int triangle, ScreenVertex a, ScreenVertex b, ScreenVertex c,
                    inout Primitive p) {
  Reach reach = reach_of(constants.grid, a, b, c);
  float area = doubled_area(a, b, c);
  if (!is_kept(draws[source.item].keep, area, reach)) return false;
  ScreenTriangle t = set_up(draws[source.item].bias, a, b, c, area);
  p = Primitive(ivec4(t.a.x, t.b.x, t.c.x, reach.right << 16 | reach.left),
                ivec4(t.a.y, t.b.y, t.c.y, reach.bottom << 16 | reach.top), t.farthest, t.nearest,
                t.depth_per_x, t.depth_per_y, source, triangle);
  return true;
}

int tile_count_of(Primitive p) {
  ivec2 tiles = tiles_over(reach_of(p));
  return tiles.x * tiles.y;
}

// The first primitive and tile, or negative if they do not fit. One atomic takes both, so they are
// in the same order and the requests that fit leave no gap between them.
ivec2 reserve(int primitive_count, int tile_count) {
  uint64_t before = atomicAdd(queued[constants.sample_index],
                              uint64_t(tile_count) << kPrimitiveBits | uint64_t(primitive_count));
  int first_primitive = int(before & uint64_t((1 << kPrimitiveBits) - 1));
  uint64_t first_tile = before >> kPrimitiveBits;
  if (first_primitive + primitive_count > constants.most_primitives ||
      first_tile + tile_count > kMostTiles) {
    return ivec2(-1);
  }
  int end = int(first_tile) + tile_count;
  int groups = (end - 1) / kTilesAGroup + 1;
  atomicMax(state.primitive_counts[constants.sample_index], first_primitive + primitive_count);
  atomicMax(state.tiles[constants.sample_index].count, end);
  REQUEST_GROUPS(state.tiles[constants.sample_index], groups);
  return ivec2(first_primitive, first_tile);
}

void enqueue(Primitive p, ivec2 place) {
  primitives[place.x] = p;
  first_tiles[place.x] = place.y;
}

void fill_alone(Primitive p) {
  const int kSide = 128;  // As far as an Edge holds.
  Reach reach = reach_of(p);
  int fragments = 0;
  for (int top = reach.top; top <= reach.bottom; top += kSide) {
    for (int left = reach.left; left <= reach.right; left += kSide) {
      Patch area = patch_of(p, Reach(left, top, min(left + kSide - 1, reach.right),
                                     min(top + kSide - 1, reach.bottom)));
      if (!is_empty(area)) fragments += fill_patch(p, area, ivec2(0), ivec2(1));
    }
  }
  count_fragments(fragments);
}
