#pragma once

#include "datasets/generators/facade.h"
#include "datasets/generators/random.h"

// Buildings stand on the origin and face +Z.
namespace cull::generators {

/// The depth of a terraced building, and both sides of a corner one.
inline constexpr int kTerraceDepthBays = 5;
inline constexpr int kTowerBays = 8;

/// Shops with flats above, between party walls.
Mesh make_terraced_building(Random& random, int bays_wide);
/// The same, with streets on its +Z and +X sides.
Mesh make_corner_building(Random& random);
/// Offices that step back as they rise from a square podium.
Mesh make_tower(Random& random);
/// Detached, at most 12 m by 9 m, with a footing that reaches 1 m below uneven ground.
Mesh make_house(Random& random);
Mesh make_church();

}  // namespace cull::generators
