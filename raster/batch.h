// The unit in which meshes are stored and set up.
#pragma once

#include <cstdint>

namespace cull::raster {

inline constexpr int kBatchVertices = 128;
inline constexpr int kBatchTriangles = 256;

/// Three indices into a batch, a byte each from the lowest.
using PackedTriangle = uint32_t;

constexpr int corner_of(PackedTriangle triangle, int corner) {
  return static_cast<int>((triangle >> (8 * corner)) & 0xFF);
}

}  // namespace cull::raster
