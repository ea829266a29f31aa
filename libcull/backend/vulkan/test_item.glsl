// The inputs of the test pass, and the verdict of one item.

#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/lanes/lanes.h"

// Copies of the parameters that choose between large pieces of code, so that the driver can drop
// the others.
layout(constant_id = 0) const int kShape = 0;
layout(constant_id = 1) const int kFootprint = 0;
layout(constant_id = 2) const int kTestsOcclusion = 0;
layout(constant_id = 3) const int kIsUsual = 0;
layout(constant_id = 4) const int kPlaneCount = 0;

layout(local_size_x = kGroupSize) in;
layout(push_constant) uniform Push { TestConstants constants; };
layout(std430, binding = 0) readonly buffer Inputs { TestInputs inputs; };
layout(std430, binding = 1) readonly buffer Bounds { int bounds[]; };
layout(std430, binding = 2) readonly buffer Base { int base_texels[]; };
layout(std430, binding = 3) readonly buffer Texels { int texels[]; };
layout(std430, binding = 4) readonly buffer Only { uint only[]; };
layout(std430, binding = 5) readonly buffer Except { uint except[]; };
layout(std430, binding = 7) buffer ListCount { uint list_count; };
layout(std430, binding = 8) writeonly buffer List { uint list_words[]; };

#define Pyramid int

int pyramid_texel(Pyramid unused, int level, int x, int y, bool wanted) {
  if (!wanted) return 0;
  int index = inputs.level_offsets[level] + y * inputs.level_strides[level] + x;
  if (level == 0) return base_texels[index];
  return texels[index];
}

#include "libcull/backend/vulkan/usual_test.h"
#include "libcull/kernels/test_bound.h"

int bound_word(uint item, int word) {
  return bounds[(item / kBoundsBlock * kBoundsWords + word) * kBoundsBlock + item % kBoundsBlock];
}

Point bound_point(uint item, int word) {
  return Point(from_bits(bound_word(item, word)), from_bits(bound_word(item, word + 1)),
               from_bits(bound_word(item, word + 2)));
}

bool is_wanted(uint item) {
  if (item >= constants.item_count) return false;
  uint bit = 1u << (item % 32);
  return (constants.has_only == 0 || (only[item / 32] & bit) != 0) &&
         (constants.has_except == 0 || (except[item / 32] & bit) == 0);
}

int verdict_of(uint item, inout uint texels_read) {
  if (!is_wanted(item)) return kVerdictOutside;
  TestParams params = inputs.params;
  params.plane_count = kPlaneCount;
  params.shape = kShape;
  params.lookup.footprint = kFootprint;
  params.tests_occlusion = kTestsOcclusion;
  if (kIsUsual != 0) params = made_usual(params);
  Bound bound = Bound(bound_point(item, 0), bound_point(item, 3), bound_point(item, 6),
                      bound_point(item, 9));
  Decision decision = test_bound(params, 0, bound, bound_word(item, kBoundsFlagsWord), true);
  texels_read += decision.reading.texels;
  return decision.verdict;
}
