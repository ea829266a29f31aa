#pragma once

#include <cstdint>
#include <vector>

#include "libcull/scene/pose.h"
#include "raster/geometry.h"

namespace cull {

/// One cluster of a shape with vertices of its own, those at the same position made one.
struct WeldedPart {
  WeldedPart(const Shape& shape, uint32_t cluster);

  std::vector<raster::Point3> positions;
  std::vector<raster::Indices> triangles;
};

}  // namespace cull
