#pragma once

#include <span>

#include "raster/setup_params.h"

namespace cull::raster {

struct Viewport {
  int width = 0;  ///< Each up to 8192.
  int height = 0;
  int samples = 1;  ///< 1, 2, 4, 8 or 16.

  bool operator==(const Viewport&) const = default;
};

/// In sixteenths of a pixel from its top left corner.
struct SamplePosition {
  int x;
  int y;
};

/// Vulkan's standard sample locations.
std::span<const SamplePosition> sample_positions(int samples);

kernels::SampleGrid sample_grid(const Viewport& viewport, int sample);

}  // namespace cull::raster
