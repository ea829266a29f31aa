#pragma once

#include <cstdint>

#include "libcull/scene/scene.h"

namespace cull {

struct CityOptions {
  uint32_t seed = 1;
  /// Exactly this many, from 1,000 up. More objects make a wider city, not a denser one.
  uint32_t objects = 5000;
};

/// A grid of streets with terraces, towers and squares, and a walk along its pavements. Metres,
/// +Y up, about 500 triangles an object. Buildings have the occluder role.
/// Throws InputError for an object count out of range.
Scene generate_city(const CityOptions& options = {});

}  // namespace cull
