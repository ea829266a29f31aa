// The uniform inputs of the visibility test, and the layout of its other inputs and outputs.
#ifndef CULL_KERNELS_TEST_PARAMS_H
#define CULL_KERNELS_TEST_PARAMS_H

#include "libcull/kernels/pyramid_params.h"

SHARED_BEGIN

/// Bounds are stored in blocks of kBoundsBlock items, a row of the block for each word: the centre
/// relative to the camera, three half axes (or a radius and zeros), and flags.
SHARED_CONST int kBoundsBlock = 16;
SHARED_CONST int kBoundsWords = 13;
SHARED_CONST int kBoundsFlagsWord = 12;

SHARED_CONST int kFlagPresent = 1;
SHARED_CONST int kFlagBypass = 2;
SHARED_CONST int kFlagBits = 2;  ///< The rest of the word counts the item's triangles.

/// A verdict is two bits. A set of them is three planes of 32 items a word: these two bits, then
/// whether the item is drawn.
SHARED_CONST int kVerdictDrawn = 0;
SHARED_CONST int kVerdictOutside = 1;
SHARED_CONST int kVerdictOccluded = 2;
SHARED_CONST int kVerdictDropped = 3;
SHARED_CONST int kVerdictPlanes = 3;
SHARED_CONST int kDrawnPlane = 2;

/// Why an item in the frustum was kept without a look at the pyramid.
SHARED_CONST int kSkipNone = 0;
SHARED_CONST int kSkipBypass = 1;
SHARED_CONST int kSkipNearPlane = 2;

SHARED_CONST int kShapeBox = 0;
SHARED_CONST int kShapeSphere = 1;
SHARED_CONST int kShapeRoughSphere = 2;

SHARED_CONST int kMeasureNearest = 0;
SHARED_CONST int kMeasureCentre = 1;
SHARED_CONST int kMeasureCentreDistance = 2;
SHARED_CONST int kMeasureClosestPoint = 3;

SHARED_CONST int kNearKeep = 0;
SHARED_CONST int kNearClamp = 1;
SHARED_CONST int kNearWholeScreen = 2;
SHARED_CONST int kNearIgnore = 3;

SHARED_CONST int kRectSamples = 0;
SHARED_CONST int kRectPixels = 1;
SHARED_CONST int kRectFloat = 2;

SHARED_CONST int kAddressShift = 0;
SHARED_CONST int kAddressUv = 1;

SHARED_CONST int kMipFit = 0;
SHARED_CONST int kMipCeil = 1;
SHARED_CONST int kMipFloor = 2;
SHARED_CONST int kMipBase = 3;

SHARED_CONST int kSizeLongerSide = 0;
SHARED_CONST int kSizeArea = 1;
SHARED_CONST int kSizeInverseArea = 2;

SHARED_CONST int kFootprintCorners = 0;
SHARED_CONST int kFootprintCentre = 1;
SHARED_CONST int kFootprintMinCorner = 2;
SHARED_CONST int kFootprintGrid = 3;
SHARED_CONST int kFootprintWhole = 4;
SHARED_CONST int kFootprintQuadtree = 5;
SHARED_CONST int kFootprintOutline = 6;

SHARED_CONST int kFilterPoint = 0;
SHARED_CONST int kFilterBilinear = 1;

SHARED_CONST int kTieKeeps = 0;
SHARED_CONST int kTieCulls = 1;

SHARED_CONST int kBiasRelative = 0;
SHARED_CONST int kBiasDistance = 1;
SHARED_CONST int kBiasStored = 2;

struct Direction {
  float x;
  float y;
  float z;
};

/// Inside is where dot(normal, point) + offset >= 0; the normal has unit length.
struct FrustumPlane {
  Direction normal;
  float offset;
};

/// Along one axis, how pixels map to the pyramid.
struct LookupAxis {
  int pixels;
  int base_size;
  float texels_per_pixel;
  float uv_per_texel;
  float first_sample;  ///< The range of sample positions within a pixel.
  float last_sample;
  float padding;     ///< In pixels.
  float keep_below;  ///< A rectangle that reaches past these is not tested.
  float keep_above;
};

/// How a rectangle and a depth are checked against the pyramid.
struct Lookup {
  LookupAxis x;
  LookupAxis y;
  int level_count;
  int sizes_round_up;
  int base_shift;
  int encoding;
  int rect;
  int address;
  int mip_rule;
  int mip_size;
  int mip_offset;
  int mip_fit;
  int footprint;
  int grid_size;
  int filtering;
  int refine_levels;
  float refine_above;  ///< In pixels.
  int budget;          ///< The most texels that one item may read.
  int tie;
};

struct TestParams {
  FrustumPlane planes[6];
  int plane_count;

  /// The view that the pyramid was drawn from, which may be an earlier frame's.
  Direction shift;  ///< Today's eye, relative to that view's.
  Direction right;
  Direction up;
  Direction forward;
  Optics optics;
  float eye_setback;       ///< See View.
  float least_slack;       ///< Rounding that does not shrink with distance, in world units.
  float pixels_per_slack;  ///< At distance 1.

  int shape;
  int depth_measure;
  int near_rule;
  int square;
  int bias_unit;
  float bias;
  float bypass_distance;
  float drop_distance;  ///< These two are off at 0.
  float drop_size;

  int tests_occlusion;
  Lookup lookup;
};

SHARED_END

#endif
