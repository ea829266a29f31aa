#pragma once

#include "datasets/generators/random.h"
#include "datasets/generators/solids.h"

// Each model stands on the origin and reaches a little below it, to meet a slope.
namespace cull::generators {

/// A roughened ellipsoid, for foliage or stone.
void add_lump(Mesh& mesh, const Point& centre, const Point& radii, int sides, Random& random);

/// Branches and several clumps of leaves, all above head height.
Mesh make_street_tree(Random& random);

// These have few triangles, as they are placed by the ten thousand.
Mesh make_oak(Random& random);
Mesh make_pine(Random& random);
Mesh make_bush(Random& random);
Mesh make_rock(Random& random);

inline constexpr float kFenceLength = 3;
/// A post and the rails that run along X to the next one.
Mesh make_fence(Random& random);

}  // namespace cull::generators
