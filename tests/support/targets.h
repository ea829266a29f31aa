#pragma once

#include <bit>

#include "raster/target.h"

namespace cull::testing {

/// How many samples differ in any bit of depth, or in id if both have ids.
inline int differing_samples(const raster::Target& a, const raster::Target& b) {
  int count = 0;
  for (int row = 0; row < a.viewport().height * a.viewport().samples; ++row) {
    for (int x = 0; x < a.viewport().width; ++x) {
      const bool same_depth =
          std::bit_cast<int>(a.depth(x, row)) == std::bit_cast<int>(b.depth(x, row));
      count += same_depth && (!a.has_ids() || !b.has_ids() || a.id(x, row) == b.id(x, row)) ? 0 : 1;
    }
  }
  return count;
}

}  // namespace cull::testing
