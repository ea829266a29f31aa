// What the host and the rasterizer's shaders agree on. A draw pass is `gather`, then for each
// sample `set_up`, `clip` and `fill`; they write the lists and sizes of the dispatches after them.
#ifndef CULL_BACKEND_VULKAN_RASTER_INTERFACE_H
#define CULL_BACKEND_VULKAN_RASTER_INTERFACE_H

#include "raster/setup_params.h"

SHARED_BEGIN

/// What becomes of a fragment.
const int kWritesDepth = 0;
const int kWritesKeys = 1;  ///< 64 bits a sample: the depth, then the inverted id.
const int kProposes = 2;    ///< It is tested against keys, and noted in its item's Proposal.

const int kLayerOpaque = 1;
const int kLayerBlended = 2;

const int kCensusRows = 32;
const int kGroupsARow = 8192;
const int kPrimitiveWords = 16;
const int kMostSamples = 16;

struct DeviceMask {
  int first_word;
  int width;  ///< 0 with no image.
  int height;
  int wrap_u;
  int wrap_v;
  float factor;
  float cutoff;
};

/// Up to kGroupSize vertices and triangles. Batch 0 is the unit box.
struct DeviceBatch {
  int first_vertex;
  int first_triangle;
  int vertex_count;
  int triangle_count;
  int layer;
  int first_coordinate;  ///< Among the vertices too; negative with no holes.
  DeviceMask mask;
};

struct ItemBatch {
  int item;
  int batch;
};

struct DeviceDraw {
  ClipTransform transform;
  DepthBias bias;
  int keep;
};

/// It starts as a VkDispatchIndirectCommand.
struct WorkList {
  int groups_x;
  int groups_y;
  int groups_z;
  int count;
};

struct DrawState {
  WorkList batches;
  WorkList cut_batches[kMostSamples];
  WorkList tiles[kMostSamples];
  int primitive_counts[kMostSamples];
};

struct GatherConstants {
  int batch_count;
  int has_except;
  int layers;
  int as_boxes;
};

struct RasterConstants {
  SampleGrid grid;
  int batch_count;  ///< In the scene.
  int sample_index;
  int first_sample;  ///< Where this sample's plane starts in the image.
  int stride;
  int fills_holes;
  int most_primitives;
  int decal_ulps;
};

struct ImageConstants {
  int width;
  int height;
  int rows;  ///< Of all the planes.
  int stride;
};

SHARED_END

#endif
