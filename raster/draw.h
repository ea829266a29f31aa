#pragma once

#include <cstdint>

#include "raster/alpha_mask.h"
#include "raster/geometry.h"
#include "raster/setup_params.h"

namespace cull::raster {

/// One part of a mesh under one matrix. It owns none of what it points to.
struct Draw {
  const Geometry* geometry = nullptr;
  uint32_t part = 0;
  uint32_t id = 0;
  kernels::ClipTransform transform{};
  int keep = kernels::kKeepBoth;
  kernels::DepthBias bias{};
  const AlphaMask* mask = nullptr;
  const Point3* mask_coordinates = nullptr;  ///< With a mask: u, v and alpha for each vertex.
};

}  // namespace cull::raster
