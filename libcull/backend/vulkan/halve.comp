#version 450
#extension GL_GOOGLE_include_directive : require
// Builds the levels of a pyramid whose texels are each the least, or the greatest, of 2x2. A
// workgroup takes 64x64 texels through six levels, in registers and shared memory.

#include "libcull/backend/vulkan/shader_interface.h"

layout(constant_id = 0) const int kReduction = kReduceFarthest;

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { HalveConstants constants; };
layout(std430, binding = 0) readonly buffer Params { PyramidParams params; };
layout(std430, binding = 1) readonly buffer Source { ivec4 source_quads[]; };
layout(std430, binding = 2) buffer Texels { int texels[]; };
layout(std430, binding = 2) buffer Pairs { ivec2 texel_pairs[]; };
layout(std430, binding = 2) coherent buffer Handed { int handed_texels[]; };
layout(std430, binding = 2) coherent buffer HandedQuads { ivec4 handed_quads[]; };
layout(std430, binding = 3) coherent buffer Progress { uint groups_done; };

// What a texel past the edge of a level counts as.
const int kNeutral = kReduction == kReduceNearest ? -2147483647 - 1 : 2147483647;

struct Extent {
  ivec2 size;  // 0 for a level above the top.
  int offset;
  int stride;
};

shared int squares[16 * 16 + 8 * 8 + 4 * 4 + 2 * 2];
shared bool is_last_group;

int combine(int a, int b, int c, int d) {
  return kReduction == kReduceNearest ? max(max(a, b), max(c, d)) : min(min(a, b), min(c, d));
}

Extent extent_of(int level) {
  int index = min(level, kMostLevels - 1);
  ivec2 size = ivec2(params.levels[index].x.size, params.levels[index].y.size);
  return Extent(level < constants.level_count ? size : ivec2(0), params.levels[index].offset,
                params.levels[index].stride);
}

bool holds(Extent level, ivec2 at) { return at.x < level.size.x && at.y < level.size.y; }
int index_in(Extent level, ivec2 at) { return level.offset + at.y * level.stride + at.x; }

// Rows are padded to whole quads.
ivec4 read_quad(Extent level, ivec2 at, bool is_handed) {
  if (!holds(level, at)) return ivec4(kNeutral);
  ivec4 quad;
  if (is_handed) {
    quad = handed_quads[index_in(level, at) >> 2];
  } else {
    quad = source_quads[index_in(level, at) >> 2];
  }
  return mix(ivec4(kNeutral), quad, lessThan(ivec4(0, 1, 2, 3), ivec4(level.size.x - at.x)));
}

// These two return what they were given, as the next level must see it.
ivec2 write_pair(Extent level, ivec2 at, ivec4 upper, ivec4 lower) {
  if (!holds(level, at)) return ivec2(kNeutral);
  ivec2 pair = ivec2(combine(upper.x, upper.y, lower.x, lower.y),
                     combine(upper.z, upper.w, lower.z, lower.w));
  texel_pairs[index_in(level, at) >> 1] = pair;
  return ivec2(pair.x, at.x + 1 < level.size.x ? pair.y : kNeutral);
}

int write_texel(Extent level, ivec2 at, int texel) {
  if (!holds(level, at)) return kNeutral;
  texels[index_in(level, at)] = texel;
  return texel;
}

int combine_square(int start, int side, ivec2 at) {
  int first = start + 2 * (at.y * side + at.x);
  return combine(squares[first], squares[first + 1], squares[first + side],
                 squares[first + side + 1]);
}

int halve_square(Extent level, ivec2 tile, int start, int side) {
  int local = int(gl_LocalInvocationIndex);
  int half_side = side / 2;
  barrier();
  if (local < half_side * half_side) {
    ivec2 at = ivec2(local % half_side, local / half_side);
    squares[start + side * side + local] =
        write_texel(level, tile * half_side + at, combine_square(start, side, at));
  }
  return start + side * side;
}

void halve_tile(Extent source, int level, ivec2 tile, bool is_handed) {
  int local = int(gl_LocalInvocationIndex);
  ivec2 first = tile * 16 + ivec2(local & 15, local >> 4);
  ivec2 second = first + ivec2(0, 8);
  // All the reads come before any write, so that they are in flight together.
  ivec4 rows[8];
  for (int row = 0; row < 4; ++row) {
    rows[row] = read_quad(source, 4 * first + ivec2(0, row), is_handed);
    rows[4 + row] = read_quad(source, 4 * second + ivec2(0, row), is_handed);
  }
  Extent above[6];
  for (int i = 0; i < 6; ++i) above[i] = extent_of(level + 1 + i);

  for (int i = 0; i < 2; ++i) {
    ivec2 at = i == 0 ? first : second;
    ivec2 upper = write_pair(above[0], 2 * at, rows[4 * i], rows[4 * i + 1]);
    ivec2 lower = write_pair(above[0], 2 * at + ivec2(0, 1), rows[4 * i + 2], rows[4 * i + 3]);
    squares[local + kGroupSize * i] =
        write_texel(above[1], at, combine(upper.x, upper.y, lower.x, lower.y));
  }
  int start = halve_square(above[2], tile, 0, 16);
  start = halve_square(above[3], tile, start, 8);
  start = halve_square(above[4], tile, start, 4);
  barrier();
  if (local == 0 && holds(above[5], tile)) {
    handed_texels[index_in(above[5], tile)] = combine_square(start, 2, ivec2(0));
  }
}

void main() {
  Extent source = Extent(ivec2(constants.width, constants.height), constants.offset, constants.stride);
  halve_tile(source, constants.level, ivec2(gl_WorkGroupID.xy), false);
  if (constants.finishes == 0) return;

  Extent handed = extent_of(constants.level + 6);
  if (gl_LocalInvocationIndex == 0) {
    memoryBarrierBuffer();
    is_last_group = atomicAdd(groups_done, 1) + 1 == gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    if (is_last_group) memoryBarrierBuffer();
  }
  barrier();
  if (is_last_group) halve_tile(handed, constants.level + 6, ivec2(0), true);
}
