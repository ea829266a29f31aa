// What the shaders that draw share: their buffers, and the filling of a rectangle of pixels.

#include "libcull/backend/vulkan/wide_numbers.glsl"

#include "libcull/backend/vulkan/raster_interface.h"
#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/edge_kernel.h"
#include "raster/setup_kernel.h"
#include "raster/surface_kernel.h"

layout(constant_id = 0) const int kOutput = kWritesDepth;
layout(constant_id = 1) const int kHasMasks = 0;

const int kTileWidthBits = 5;
const int kTileHeightBits = 4;
const int kTileLanes = 32;  // The invocations that fill one tile, as 8x4 pixels.
const int kTilesAGroup = 8;

// A triangle ready to fill, in kPrimitiveWords; see ScreenTriangle and Reach.
struct Primitive {
  ivec4 x;  // The fourth holds the left and right of the reach,
  ivec4 y;  // and here its top and bottom.
  float farthest;
  float nearest;
  float depth_per_x;
  float depth_per_y;
  ItemBatch source;
  int triangle;
};

layout(push_constant) uniform Push { RasterConstants constants; };
layout(std430, binding = 0) buffer State { DrawState state; uint64_t queued[kMostSamples]; };
layout(std430, binding = 1) buffer Listed { ItemBatch listed[]; };
layout(std430, binding = 2) readonly buffer Batches { DeviceBatch batches[]; };
layout(std430, binding = 3) readonly buffer Draws { DeviceDraw draws[]; };
layout(std430, binding = 4) readonly buffer Vertices { float vertices[]; };
layout(std430, binding = 5) readonly buffer Triangles { int triangles[]; };
layout(std430, binding = 6) readonly buffer Alpha { uint alpha_words[]; };
layout(std430, binding = 7) buffer Primitives { Primitive primitives[]; };
layout(std430, binding = 8) buffer Tiles { int first_tiles[]; };
layout(std430, binding = 9) buffer Depth { int depth_bits[]; };
layout(std430, binding = 9) buffer Keys { uint64_t keys[]; };
layout(std430, binding = 10) buffer Counts { uint64_t counts[]; };

#define PROPOSALS_BINDING 10
#include "libcull/backend/vulkan/proposal.glsl"
#include "libcull/backend/vulkan/work_list.glsl"

#define AlphaTexels DeviceMask

float alpha_texel(DeviceMask image, int x, int y) {
  int index = y * image.width + x;
  return float(bitfieldExtract(alpha_words[image.first_word + (index >> 2)], 8 * (index & 3), 8));
}

#include "raster/alpha_kernel.h"

int corner_of(int triangle, int corner) { return triangle >> (8 * corner) & 0xFF; }

ClipVertex clip_vertex(int item, int vertex) {
  return to_clip(draws[item].transform, vertices[3 * vertex], vertices[3 * vertex + 1],
                 vertices[3 * vertex + 2]);
}

Reach reach_of(Primitive p) {
  return Reach(p.x.w & 0xFFFF, p.y.w & 0xFFFF, p.x.w >> 16, p.y.w >> 16);
}

// The columns and rows of tiles over a reach. They start at a multiple of 8 pixels, so that a row
// of lanes writes to one sector of a cache line.
ivec2 tiles_over(Reach reach) {
  return ivec2((reach.right - (reach.left & ~7)) >> kTileWidthBits,
               (reach.bottom - reach.top) >> kTileHeightBits) + 1;
}

Reach tile_of(Reach reach, int column, int row) {
  int left = (reach.left & ~7) + (column << kTileWidthBits);
  int top = reach.top + (row << kTileHeightBits);
  return Reach(left, top, min(left + (1 << kTileWidthBits) - 1, reach.right),
               min(top + (1 << kTileHeightBits) - 1, reach.bottom));
}

bool is_masked(Primitive p) {
  return kHasMasks != 0 && constants.fills_holes == 0 &&
         batches[p.source.batch].first_coordinate >= 0;
}

Homogeneous corner_in_pixels(Primitive p, int corner) {
  int vertex = batches[p.source.batch].first_vertex + corner_of(p.triangle, corner);
  ClipVertex v = clip_vertex(p.source.item, vertex);
  return in_pixels(constants.grid, v.x, v.y, v.w);
}

MaskPoint corner_point(Primitive p, int corner) {
  int at = 3 * (batches[p.source.batch].first_coordinate + corner_of(p.triangle, corner));
  return MaskPoint(vertices[at], vertices[at + 1], vertices[at + 2]);
}

bool is_solid(DeviceMask mask, Surface surface, int x, int y) {
  MaskPoint point;
  if (!find_mask_point(surface, x, y, point)) return false;
  float sampled = 1.0f;
  if (mask.width > 0) sampled = sample_alpha(mask, mask.wrap_u, mask.wrap_v, point.u, point.v);
  return scaled_alpha(sampled, mask.factor, point.alpha) >= mask.cutoff;
}

// Whether a fragment may count. Depth only rises, so a stale value rejects nothing wrongly.
bool may_show(int at, int depth) {
  if (kOutput == kWritesDepth) return depth > depth_bits[at];
  return depth + (kOutput == kProposes ? constants.decal_ulps : 0) >= depth_bits[2 * at + 1];
}

// A rectangle of pixels, and a triangle's three edges from its corner.
struct Patch {
  Reach pixels;
  ivec3 at_corner;
  ivec3 per_x;
  ivec3 per_y;
};

Patch patch_of(Primitive p, Reach tile) {
  Edge a = edge_between(p.x[0], p.y[0], p.x[1], p.y[1], tile.left, tile.top);
  Edge b = edge_between(p.x[1], p.y[1], p.x[2], p.y[2], tile.left, tile.top);
  Edge c = edge_between(p.x[2], p.y[2], p.x[0], p.y[0], tile.left, tile.top);
  return Patch(tile, ivec3(a.at_corner, b.at_corner, c.at_corner), ivec3(a.per_x, b.per_x, c.per_x),
               ivec3(a.per_y, b.per_y, c.per_y));
}

// Whether all of it is outside one edge.
bool is_empty(Patch area) {
  ivec3 most = area.at_corner + max(area.per_x, 0) * (area.pixels.right - area.pixels.left) +
               max(area.per_y, 0) * (area.pixels.bottom - area.pixels.top);
  return (most.x | most.y | most.z) < 0;
}

Proposal shown = kNoProposal;  // What this invocation has filled and not yet proposed.

// Fills every `pitch`th pixel, from `start`. Returns how many the triangle covers.
int fill_patch(Primitive p, Patch area, ivec2 start, ivec2 pitch) {
  bool masked = is_masked(p);
  Surface surface;
  if (masked) {
    surface = surface_over(corner_in_pixels(p, 0), corner_in_pixels(p, 1), corner_in_pixels(p, 2),
                           corner_point(p, 0), corner_point(p, 1), corner_point(p, 2));
  }
  Reach tile = area.pixels;
  ivec3 per_x = area.per_x;
  ivec3 per_y = area.per_y;
  ivec3 at_start = area.at_corner + per_x * start.x + per_y * start.y;
  int covered = 0;
  for (int y = tile.top + start.y; y <= tile.bottom; y += pitch.y, at_start += per_y * pitch.y) {
    precise float rise_y = p.depth_per_y * float(y * kSubpixels - p.y[0]);
    int row = constants.first_sample + y * constants.stride;
    ivec3 sides = at_start;
    for (int x = tile.left + start.x; x <= tile.right; x += pitch.x, sides += per_x * pitch.x) {
      if ((sides.x | sides.y | sides.z) < 0) continue;
      ++covered;
      precise float rise_x = p.depth_per_x * float(x * kSubpixels - p.x[0]);
      int depth = bits_of(depth_at(p.farthest, p.nearest, rise_x, rise_y));
      if ((masked || kOutput == kProposes) && !may_show(row + x, depth)) continue;
      if (masked && !is_solid(batches[p.source.batch].mask, surface, x, y)) continue;
      if (kOutput == kWritesDepth) {
        atomicMax(depth_bits[row + x], depth);
      } else if (kOutput == kProposes) {
        add_sample(shown, x, y);
      } else if (depth >= 0) {
        atomicMax(keys[row + x], packUint2x32(uvec2(~p.source.item, depth)));
      }
    }
  }
  return covered;
}

void propose_shown(int item) {
  if (kOutput == kProposes) propose(item, shown);
  shown = kNoProposal;
}

// Atomics on one address queue up, so there are many counters.
void count_fragments(int fragments) {
  if (kOutput == kProposes || fragments == 0) return;
  uint counter = (group_index() * kGroupSize + gl_LocalInvocationIndex) % kFragmentCounters;
  atomicAdd(counts[kCountFragments + counter], uint64_t(fragments));
}
