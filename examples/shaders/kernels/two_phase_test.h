// The occlusion test of the recipe `two-phase`, from an engine's camera, for GLSL and HLSL. The
// including code defines Pyramid and pyramid_texel first.
#include "libcull/kernels/test_bound.h"

#ifdef CULL_GLSL
#define float4 vec4
#endif

LookupAxis native_axis(int pixels) {
  LookupAxis axis = {pixels, pixels, 1.0f, 1.0f / float(pixels), 0.5f, 0.5f, 0.0f, -1e30f, 1e30f};
  return axis;
}

// From the rows of a projection with reverse depth and +Y up, for a camera that looks down -Z.
Optics optics_from(float4 x, float4 y, float4 z, float4 w, float near, float width, float height) {
  bool divides = w.w == 0.0f;
  Optics optics = {divides ? 1 : 0,
                   divides ? 0 : 1,
                   near,
                   divides ? z.w : -z.z,
                   divides ? -z.z : z.w,
                   0.5f * width * x.x,
                   -0.5f * height * y.y,
                   0.5f * width * (1.0f + (divides ? -x.z : x.w)),
                   0.5f * height * (1.0f - (divides ? -y.z : y.w))};
  return optics;
}

// The box is in view space, but with z ahead. Level 0 of the pyramid is the depth, and each level
// is half the one before, rounded up.
bool two_phase_keeps(Bound box, Optics optics, int width, int height, int level_count,
                     Pyramid pyramid) {
  Lookup lookup = {native_axis(width),
                   native_axis(height),
                   level_count,
                   1,
                   0,
                   kEncodingReverse,
                   kRectSamples,
                   kAddressShift,
                   kMipFit,
                   kSizeLongerSide,
                   0,
                   2,
                   kFootprintCorners,
                   4,
                   kFilterPoint,
                   0,
                   0.0f,
                   4096,
                   kTieKeeps};
  float widest = max((float(width) + abs(optics.offset_x)) / abs(optics.scale_x),
                     (float(height) + abs(optics.offset_y)) / abs(optics.scale_y));
  float span = optics.divides != 0 ? optics.near_distance : widest - 1.0f / optics.depth_scale;
  Direction none = {0.0f, 0.0f, 0.0f};
  Direction right = {1.0f, 0.0f, 0.0f};
  Direction up = {0.0f, 1.0f, 0.0f};
  Direction forward = {0.0f, 0.0f, 1.0f};

  TestParams p;
  p.plane_count = 0;  // The engine has its own frustum test.
  p.shift = none;
  p.right = right;
  p.up = up;
  p.forward = forward;
  p.optics = optics;
  p.eye_setback = 0.0f;
  p.least_slack = span * 4.76837158203125e-7f;
  p.pixels_per_slack =
      max(abs(optics.scale_x), abs(optics.scale_y)) * (optics.divides != 0 ? 1.0f + widest : 1.0f);
  p.shape = kShapeBox;
  p.depth_measure = kMeasureNearest;
  p.near_rule = kNearKeep;
  p.square = 0;
  p.bias_unit = kBiasRelative;
  p.bias = 1e-4f;
  p.bypass_distance = -1e30f;
  p.drop_distance = 0.0f;
  p.drop_size = 0.0f;
  p.tests_occlusion = 1;
  p.lookup = lookup;
  return test_bound(p, pyramid, box, kFlagPresent, true).verdict == kVerdictDrawn;
}

#ifdef CULL_GLSL
#undef float4
#endif
