// The uniform inputs of triangle set-up.
#ifndef CULL_RASTER_SETUP_PARAMS_H
#define CULL_RASTER_SETUP_PARAMS_H

#include "raster/lanes/shared.h"

SHARED_BEGIN

const int kSubpixelBits = 8;
const int kSubpixels = 256;

/// Triangles are clipped this many pixels from the viewport's centre, not at its sides, so that
/// clipping seldom moves an edge. It keeps coordinate differences within 2^22 subpixels.
const int kGuardBand = 8000;

/// The planes that a vertex can lie outside. The first six cut triangles; the rest only reject.
const int kOutsideNear = 1;
const int kOutsideFar = 2;
const int kOutsideGuardLeft = 4;
const int kOutsideGuardRight = 8;
const int kOutsideGuardBottom = 16;
const int kOutsideGuardTop = 32;
const int kCuttingPlanes = 63;
const int kOutsideLeft = 64;
const int kOutsideRight = 128;
const int kOutsideBottom = 256;
const int kOutsideTop = 512;

/// Which triangles to keep, by their winding with +Y up.
const int kKeepCounterClockwise = 1;
const int kKeepClockwise = 2;
const int kKeepBoth = 3;

/// clip = rows * (position - origin, 1), with +Y up and depth from 1 (near) to 0 (far).
/// An origin near the eye keeps rounding in proportion to the distance from the camera.
struct ClipTransform {
  float origin[3];
  float rows[4][4];
};

/// Pushes a surface away from the camera without moving it on screen.
struct DepthBias {
  float z;  ///< These two are added to clip z and w before the divide.
  float w;
  float slope;  ///< In pixels of the triangle's steepest depth gradient.
};

/// One sample position in every pixel of a viewport.
struct SampleGrid {
  int width;
  int height;
  int centre_x;  ///< The viewport's centre in subpixels, measured from the first pixel's sample.
  int centre_y;
  float half_width;  ///< In subpixels.
  float half_height;
  float guard_x;  ///< The guard band, in units of w.
  float guard_y;
  float side_x;  ///< A pixel beyond the viewport's sides, in units of w.
  float side_y;
};

SHARED_END

#endif
