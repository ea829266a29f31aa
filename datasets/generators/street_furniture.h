#pragma once

#include "datasets/generators/random.h"
#include "libcull/scene/mesh.h"

// Each piece stands on the origin and faces the road, which lies towards +Z. Below head height
// none reaches more than 0.7 m along Z, so that a pavement keeps a clear lane.
namespace cull::generators {

Mesh make_lamp(Random& random);
Mesh make_traffic_signal(Random& random);
Mesh make_street_sign(Random& random);
Mesh make_bench(Random& random);
Mesh make_planter(Random& random);
Mesh make_litter_bin(Random& random);
Mesh make_hydrant(Random& random);
Mesh make_bus_shelter(Random& random);
/// The exception in size: 12 m across, for the middle of a square.
Mesh make_fountain(Random& random);

}  // namespace cull::generators
