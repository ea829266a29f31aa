#pragma once

#include <vector>

#include "libcull/analysis/audit/depth_reading.h"

namespace cull::audits {

/// A texel that is nearer than a pixel whose centre it covers, and so could cull what shows there.
struct NearTexel {
  int level = 0;
  int x = 0;  ///< As stored.
  int y = 0;
  float value = 0;
  double distance = 0;
  int pixel_x = 0;  ///< The farthest of its pixels.
  int pixel_y = 0;
  double pixel_distance = 0;
};

/// By level, row and column. `first_shift` stands in for the pyramid's own. Throws InputError if
/// the levels' sizes do not fit the mapping.
std::vector<NearTexel> find_near_texels(const Capture& capture, const DepthReading& depth,
                                        std::optional<int> first_shift, double tolerance);

}  // namespace cull::audits
