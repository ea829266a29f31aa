// The uniform inputs of the visibility test, and the layout of its other inputs and outputs.
#ifndef CULL_KERNELS_TEST_PARAMS_H
#define CULL_KERNELS_TEST_PARAMS_H

#include "libcull/kernels/pyramid_params.h"

SHARED_BEGIN

/// Bounds are stored in blocks of kBoundsBlock items, a row of the block for each word: the centre
/// relative to the camera, three half axes (or a radius and zeros), and flags.
const int kBoundsBlock = 16;
const int kBoundsWords = 13;
const int kBoundsFlagsWord = 12;

const int kFlagPresent = 1;
const int kFlagBypass = 2;
const int kFlagBits = 2;  ///< The rest of the word counts the item's triangles.

/// A verdict is two bits. A set of them is three planes of 32 items a word: these two bits, then
/// whether the item is drawn.
const int kVerdictDrawn = 0;
const int kVerdictOutside = 1;
const int kVerdictOccluded = 2;
const int kVerdictDropped = 3;
const int kVerdictPlanes = 3;
const int kDrawnPlane = 2;

/// Why an item in the frustum was kept without a look at the pyramid.
const int kSkipNone = 0;
const int kSkipBypass = 1;
const int kSkipNearPlane = 2;

const int kShapeBox = 0;
const int kShapeSphere = 1;
const int kShapeRoughSphere = 2;

const int kMeasureNearest = 0;
const int kMeasureCentre = 1;
const int kMeasureCentreDistance = 2;
const int kMeasureClosestPoint = 3;

const int kNearKeep = 0;
const int kNearClamp = 1;
const int kNearWholeScreen = 2;
const int kNearIgnore = 3;

const int kRectSamples = 0;
const int kRectPixels = 1;
const int kRectFloat = 2;

const int kAddressShift = 0;
const int kAddressUv = 1;

const int kMipFit = 0;
const int kMipCeil = 1;
const int kMipFloor = 2;
const int kMipBase = 3;

const int kSizeLongerSide = 0;
const int kSizeArea = 1;
const int kSizeInverseArea = 2;

const int kFootprintCorners = 0;
const int kFootprintCentre = 1;
const int kFootprintMinCorner = 2;
const int kFootprintGrid = 3;
const int kFootprintWhole = 4;
const int kFootprintQuadtree = 5;
const int kFootprintOutline = 6;

const int kFilterPoint = 0;
const int kFilterBilinear = 1;

const int kTieKeeps = 0;
const int kTieCulls = 1;

const int kBiasRelative = 0;
const int kBiasDistance = 1;
const int kBiasStored = 2;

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
