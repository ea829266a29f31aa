// The rasterizer's inner loops, which are compiled once for each instruction set, and the plain
// data that they exchange with the code around them.
#pragma once

#include <cstdint>

#include "raster/aligned_vector.h"
#include "raster/batch.h"
#include "raster/instruction_set.h"
#include "raster/setup_params.h"

namespace cull::raster {

inline constexpr int kTileWidth = 128;
inline constexpr int kTileHeight = 32;

/// One batch's vertices, in clip space and on screen.
struct alignas(64) Vertices {
  float clip[4][kBatchVertices];
  int32_t screen[kBatchVertices][4];  ///< x, y, the bits of the depth, and the planes outside.
};

struct MaskedSurface;

/// A triangle ready to fill; see ScreenTriangle.
struct Primitive {
  int32_t x[3];
  int32_t y[3];
  float farthest;
  float nearest;
  float depth_per_x;
  float depth_per_y;
  int16_t left;
  int16_t top;
  int16_t right;
  int16_t bottom;
  uint32_t id;
  uint32_t source;  ///< The triangle's index in its batch.
  const MaskedSurface* masked;
};

struct SetupJob {
  const kernels::SampleGrid* grid;
  kernels::DepthBias bias;
  int keep;
  uint32_t id;
  const PackedTriangle* triangles;  ///< Padded to whole lanes with any others.
  int triangle_count;
  int cutting_planes;  ///< Triangles with a vertex outside any of these go to `to_clip`.
};

struct SetupOutput {
  Primitive* primitives;
  int primitive_count;
  int clip_count;
  uint8_t to_clip[kBatchTriangles];
};

/// The planes that all of a batch's vertices lie outside, and that any does.
struct Outside {
  int all;
  int any;
};

/// Pixels, both ends included.
struct Rectangle {
  int left;
  int top;
  int right;
  int bottom;
};

/// One sample of every pixel. Rows are padded to whole lanes.
struct Plane {
  float* depth;
  uint32_t* ids;  ///< Null to draw depth alone.
  int stride;
};

/// Takes the covered samples of a run of pixels: bit i of `covered` stands for pixel x + i.
struct SpanSink {
  void (*take)(void* context, int x, int y, uint32_t covered, const float* depths);
  void* context;
};

struct Stages {
  /// Reads whole lanes, so the positions must be padded.
  void (*transform)(const kernels::ClipTransform& transform, const float* const positions[3],
                    int count, Vertices& vertices);
  Outside (*project)(const kernels::SampleGrid& grid, const kernels::DepthBias& bias, int count,
                     Vertices& vertices);
  void (*set_up)(const SetupJob& job, const Vertices& vertices, SetupOutput& output);
  /// Draws `primitives[indices[i]]` within one tile, and counts their fragments.
  uint64_t (*fill)(const Primitive* primitives, const uint32_t* indices, int count,
                   const Rectangle& tile, const Plane& plane);
  /// Reports what a primitive covers within one tile, with no depth test.
  void (*scan)(const Primitive& primitive, const Rectangle& tile, const SpanSink& sink);
};

/// Of `covered`, the pixels from (x, y) rightward where the primitive's alpha mask is solid.
uint32_t solid_pixels(const Primitive& primitive, int x, int y, uint32_t covered);

}  // namespace cull::raster

namespace cull {
CULL_DISPATCH(raster::Stages, raster_stages)
}
