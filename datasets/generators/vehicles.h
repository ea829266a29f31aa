#pragma once

#include "datasets/generators/random.h"
#include "libcull/scene/mesh.h"

// Vehicles stand on the origin and head along -X, which keeps right of a kerb on their -Z side.
namespace cull::generators {

/// At most 4.8 m long, as is a van.
Mesh make_car(Random& random);
Mesh make_van(Random& random);
/// At most 12 m long.
Mesh make_bus(Random& random);

}  // namespace cull::generators
