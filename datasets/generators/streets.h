#pragma once

#include "libcull/scene/mesh.h"
#include "libcull/scene/path.h"

// The city is a grid of square blocks. The first is centred on the origin, and the others follow
// along +X (east) and -Z (north).
namespace cull::generators {

// Distances from the centre of a block, in metres.
inline constexpr float kBuildingLine = 28.5;
inline constexpr float kWalkingLine = 30.75;  ///< Kept clear, and carried on by the crossings.
inline constexpr float kKerbLine = 33;
inline constexpr float kRoadCentreLine = 42;

inline constexpr float kBlockPitch = 2 * kRoadCentreLine;
inline constexpr float kKerbHeight = 0.15;

/// The ground of one block, out to the middle of its roads. Its top is at height 0.
Mesh make_road();
Mesh make_pavement();
/// The dashes along the middle of a road that runs along X between two junctions.
Mesh make_lane_markings();
/// The four zebra crossings round a junction.
Mesh make_crossings();

/// Along the pavements of the first three blocks by three, heading east and north in turn.
Track make_street_walk();

}  // namespace cull::generators
