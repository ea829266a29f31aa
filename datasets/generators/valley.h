#pragma once

#include <cstdint>

#include "libcull/scene/scene.h"

namespace cull {

struct ValleyOptions {
  uint32_t seed = 1;
  /// Exactly this many trees, bushes, rocks and fences, besides the terrain and the town.
  uint32_t props = 50000;
};

/// Wooded hills in tiles, round a small town. The walk drives into the town, whips round, and
/// cuts to a trail on the hillside. Metres, +Y up. Terrain and buildings have the occluder role.
/// Throws InputError for too many props.
Scene generate_valley(const ValleyOptions& options = {});

}  // namespace cull
