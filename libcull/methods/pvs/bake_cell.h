#pragma once

#include "libcull/methods/pvs/bake_world.h"

namespace cull::pvs {

struct CellSet {
  ItemSet items;
  uint64_t rays = 0;
  /// The share of the set that the later half of the rays found. It estimates what as many rays
  /// again would add.
  double miss_rate = 0;
};

/// Depends on nothing but the world and the cell: not on other cells, and not on the threads.
CellSet bake_cell(const BakeWorld& world, const CellKey& cell);

}  // namespace cull::pvs
