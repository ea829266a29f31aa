#pragma once

#include <cstdint>

#include "libcull/scene/scene.h"

namespace cull {

struct RoomsOptions {
  uint32_t seed = 1;
  /// Each from 2 to 256. A room adds exactly 25 static objects and one that moves.
  int columns = 20;
  int rows = 10;
};

/// One storey of furnished rooms joined by doorways, sliding doors and windows, and a walk through
/// it. Metres, +Y up. Each room is a cell and each opening a portal, which is hidden while its door
/// is shut. Walls, floors and ceilings have the occluder role.
/// Throws InputError for a size out of range.
Scene generate_rooms(const RoomsOptions& options = {});

}  // namespace cull
