// The uniform inputs of the pyramid kernels.
#ifndef CULL_KERNELS_PYRAMID_PARAMS_H
#define CULL_KERNELS_PYRAMID_PARAMS_H

#include "raster/lanes/shared.h"

SHARED_BEGIN

SHARED_CONST int kMostLevels = 16;

SHARED_CONST int kEncodingReverse = 0;
SHARED_CONST int kEncodingStandard = 1;
SHARED_CONST int kEncodingLinear = 2;
SHARED_CONST int kEncodingRadial = 3;

SHARED_CONST int kStorageF32 = 0;
SHARED_CONST int kStorageF16 = 1;
SHARED_CONST int kStorageUnorm16 = 2;

SHARED_CONST int kRoundAway = 0;
SHARED_CONST int kRoundNearest = 1;
SHARED_CONST int kRoundTowardZero = 2;

SHARED_CONST int kReduceFarthest = 0;
SHARED_CONST int kReduceNearest = 1;
SHARED_CONST int kReduceAverage = 2;

SHARED_CONST int kCoverExact = 0;
SHARED_CONST int kCoverTap = 1;
SHARED_CONST int kCoverPoint = 2;

/// The distance of the sky in the linear and radial encodings.
SHARED_CONST float kSkyDistance = 1e30f;

/// How view space maps to reverse depth and to pixels. With d the distance along the view axis,
/// depth = depth_scale / d + depth_offset and pixel = scale * lateral / d + offset.
struct Optics {
  int divides;          ///< If not, as in an orthographic view, pixels do not depend on d.
  int depth_is_linear;  ///< If so, as in an orthographic view, depth_scale is multiplied by d.
  float near_distance;
  float depth_scale;
  float depth_offset;
  float scale_x;
  float scale_y;
  float offset_x;
  float offset_y;
};

/// Along one axis, which texels of its source each texel of a level is made from.
struct ReduceAxis {
  int source_size;
  int size;
  int numerator;  ///< Source texels to a texel, as a fraction.
  int denominator;
  int cover;
  int overlap;       ///< Extra source texels past the end of each span.
  int folds;         ///< Whether the last texel takes all that remains.
  int point_offset;  ///< Where kCoverPoint samples, in sixteenths of a texel.
};

/// Level 0 is made from the depth image and every other from the one before.
struct Level {
  ReduceAxis x;
  ReduceAxis y;
  int offset;  ///< Of its first texel in the pyramid's storage.
  int stride;
};

struct PyramidParams {
  Optics optics;
  int encoding;
  int storage;
  int rounding;
  int reduction;
  int depth_stride;
  int depth_plane_size;
  int depth_samples;   ///< How many samples of each pixel are read.
  float sample_reach;  ///< How far a sample can lie from its pixel's centre.
  int base_is_depth;   ///< Whether level 0 equals the depth image, which then serves in its place.
  int level_count;
  Level levels[kMostLevels];
};

SHARED_END

#endif
