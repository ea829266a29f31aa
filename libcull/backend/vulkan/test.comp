#version 450
#extension GL_GOOGLE_include_directive : require
// Tests items, and writes verdict bits and the compacted list. Atomics on one address queue up, so
// there is one for 32 items at most. Most invocations end as soon as their items are tested.

#include "libcull/backend/vulkan/test_item.glsl"

#include "libcull/backend/vulkan/cut_short.glsl"

layout(std430, binding = 6) writeonly buffer Verdicts { uint verdict_planes[]; };
layout(std430, binding = 9) buffer Counts { uint count_halves[]; };

const uint kManyReads = 1000;
const int kGroupWords = kGroupSize / 32;
shared uint item_planes[kGroupWords * 33];  // The 33 puts each word's items in other banks.
shared uint group_reads;

void list_items(uint first_item, uint bits) {
  uint at = atomicAdd(list_count, bitCount(bits)) * constants.list_stride;
  for (; bits != 0; bits &= bits - 1, at += constants.list_stride) {
    uint item = first_item + findLSB(bits);
    list_words[at + constants.list_stride - 1] = item;
    if (constants.list_stride == 1) continue;
    list_words[at] = 3 * (uint(bound_word(item, kBoundsFlagsWord)) >> kFlagBits);
    list_words[at + 1] = 1;
    list_words[at + 2] = 0;
  }
}

void write_word(uint first_word, uint word, uint plane) {
  if (first_word + word >= constants.words) return;
  uint bits = 0;
  for (uint bit = 0; bit < 32; ++bit) bits |= (item_planes[33 * word + bit] >> plane & 1) << bit;
  verdict_planes[plane * constants.plane_stride + first_word + word] = bits;
  if (plane == kDrawnPlane && bits != 0 && constants.list_stride != 0) {
    list_items(32 * (first_word + word), bits);
  }
}

void main() {
  uint first_word = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * kGroupWords;
  uint local = gl_LocalInvocationIndex;
  if (local == 0) group_reads = 0;
  barrier();

  uint reads = 0;
  int verdict = verdict_of(32 * first_word + local, reads);
  item_planes[local + local / 32] = verdict == kVerdictDrawn ? 1 << kDrawnPlane : verdict;
  if (reads > kManyReads) report_if_cut_short(int(reads));
  if (reads > 0) atomicAdd(group_reads, reads);
  barrier();

  if (local < kVerdictPlanes * kGroupWords) {
    write_word(first_word, local % kGroupWords, local / kGroupWords);
  }
  if (local == 32 && group_reads > 0 &&
      atomicAdd(count_halves[2 * kCountTexels], group_reads) > ~group_reads) {
    atomicAdd(count_halves[2 * kCountTexels + 1], 1);
  }
}
