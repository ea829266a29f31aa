#version 450
#extension GL_GOOGLE_include_directive : require
// Tests an item an invocation, and writes verdict bits and the compacted list.

#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/lanes/lanes.h"

// Copies of the parameters that choose between large pieces of code, so that the driver can drop
// the others.
layout(constant_id = 0) const int kShape = 0;
layout(constant_id = 1) const int kFootprint = 0;
layout(constant_id = 2) const int kTestsOcclusion = 0;

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { TestConstants constants; };
layout(std430, binding = 0) readonly buffer Inputs { TestInputs inputs; };
layout(std430, binding = 1) readonly buffer Bounds { int bounds[]; };
layout(std430, binding = 2) readonly buffer Base { int base_texels[]; };
layout(std430, binding = 3) readonly buffer Texels { int texels[]; };
layout(std430, binding = 4) readonly buffer Only { uint only_planes[]; };
layout(std430, binding = 5) readonly buffer Except { uint except_planes[]; };
layout(std430, binding = 6) writeonly buffer Verdicts { uint verdict_planes[]; };
layout(std430, binding = 7) buffer List { uint list_count; uint list_words[]; };
layout(std430, binding = 8) buffer Counts { uint reads_low; uint reads_high; };

#define Pyramid int

int pyramid_texel(Pyramid unused, int level, int x, int y, bool wanted) {
  if (!wanted) return 0;
  int index = inputs.level_offsets[level] + y * inputs.level_strides[level] + x;
  if (level == 0) return base_texels[index];
  return texels[index];
}

#include "libcull/kernels/test_bound.h"

const int kGroupWords = kGroupSize / 32;
shared uint group_planes[kVerdictPlanes * kGroupWords];
shared uint group_reads;
shared uint list_start;

int bound_word(int item, int word) {
  return bounds[(item / kBoundsBlock * kBoundsWords + word) * kBoundsBlock + item % kBoundsBlock];
}

Point bound_point(int item, int word) {
  return Point(from_bits(bound_word(item, word)), from_bits(bound_word(item, word + 1)),
               from_bits(bound_word(item, word + 2)));
}

bool is_wanted(int item, int words) {
  if (item >= constants.item_count) return false;
  int word = kDrawnPlane * words + item / 32;
  uint bit = 1u << (item % 32);
  return (constants.has_only == 0 || (only_planes[word] & bit) != 0) &&
         (constants.has_except == 0 || (except_planes[word] & bit) == 0);
}

int verdict_of(int item) {
  TestParams params = inputs.params;
  params.shape = kShape;
  params.lookup.footprint = kFootprint;
  params.tests_occlusion = kTestsOcclusion;
  Bound bound = Bound(bound_point(item, 0), bound_point(item, 3), bound_point(item, 6),
                      bound_point(item, 9));
  Decision decision = test_bound(params, 0, bound, bound_word(item, kBoundsFlagsWord), true);
  if (decision.reading.texels > 0) atomicAdd(group_reads, uint(decision.reading.texels));
  return decision.verdict;
}

// How many of the workgroup's first `count` items are drawn.
uint drawn_before(int count) {
  uint drawn = 0;
  for (int word = 0; word < kGroupWords; ++word) {
    int bits = clamp(count - 32 * word, 0, 32);
    drawn += bitCount(bitfieldExtract(group_planes[kDrawnPlane * kGroupWords + word], 0, bits));
  }
  return drawn;
}

void append_to_list(int item, int local) {
  uint at = (list_start + drawn_before(local)) * constants.list_stride;
  list_words[at + constants.list_stride - 1] = item;
  if (constants.list_stride == 1) return;
  list_words[at] = 3 * (uint(bound_word(item, kBoundsFlagsWord)) >> kFlagBits);
  list_words[at + 1] = 1;
  list_words[at + 2] = 0;
}

void main() {
  int group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
  int local = int(gl_LocalInvocationIndex);
  int item = group * kGroupSize + local;
  int words = (constants.item_count + 31) / 32;
  if (local < kVerdictPlanes * kGroupWords) group_planes[local] = 0;
  if (local == 0) group_reads = 0;
  barrier();

  int verdict = is_wanted(item, words) ? verdict_of(item) : kVerdictOutside;
  int planes = verdict == kVerdictDrawn ? 1 << kDrawnPlane : verdict;
  for (int plane = 0; plane < kVerdictPlanes; ++plane) {
    if ((planes >> plane & 1) == 0) continue;
    atomicOr(group_planes[plane * kGroupWords + local / 32], 1u << (local % 32));
  }
  barrier();

  int word = group * kGroupWords + local % kGroupWords;
  if (local < kVerdictPlanes * kGroupWords && word < words) {
    verdict_planes[local / kGroupWords * words + word] = group_planes[local];
  }
  // One atomic a workgroup: with one an item they queue up behind each other.
  if (local == 0 && group_reads > 0 && atomicAdd(reads_low, group_reads) > ~group_reads) {
    atomicAdd(reads_high, 1);
  }
  if (constants.list_stride == 0) return;
  if (local == 0) list_start = atomicAdd(list_count, drawn_before(kGroupSize));
  barrier();
  if (verdict == kVerdictDrawn) append_to_list(item, local);
}
