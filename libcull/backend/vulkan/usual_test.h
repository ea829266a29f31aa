// The settings that most tests have. The host checks that they change nothing, and the shader
// applies them, so that the driver can drop the code for all others.
#ifndef CULL_BACKEND_VULKAN_USUAL_TEST_H
#define CULL_BACKEND_VULKAN_USUAL_TEST_H

#include "libcull/kernels/test_params.h"

SHARED_BEGIN

#ifdef __cplusplus
inline
#endif
    TestParams made_usual(TestParams p) {
  p.optics.divides = 1;
  p.optics.depth_is_linear = 0;
  p.drop_distance = 0.0f;
  p.drop_size = 0.0f;
  if (p.tests_occlusion == 0) return p;
  p.depth_measure = kMeasureNearest;
  p.near_rule = kNearKeep;
  p.square = 0;
  p.bias_unit = kBiasRelative;
  p.lookup.sizes_round_up = 1;
  p.lookup.encoding = kEncodingReverse;
  p.lookup.rect = kRectSamples;
  p.lookup.address = kAddressShift;
  p.lookup.mip_rule = kMipFit;
  p.lookup.mip_size = kSizeLongerSide;
  p.lookup.mip_fit = 2;
  p.lookup.filtering = kFilterPoint;
  p.lookup.refine_levels = 0;
  p.lookup.tie = kTieKeeps;
  return p;
}

SHARED_END

#endif
