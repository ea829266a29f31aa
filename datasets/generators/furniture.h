#pragma once

#include "datasets/generators/random.h"
#include "libcull/scene/mesh.h"

// Each piece stands on the origin and faces +Z.
namespace cull::generators {

inline constexpr float kTableHeight = 0.75F;
inline constexpr float kShelfSpacing = 0.45F;

// At most 1.5 m wide and 0.8 m deep.
Mesh make_table(Random& random);
/// As high as a table.
Mesh make_cabinet(Random& random);
/// The top of its lowest board is `kShelfSpacing` high, and so on upwards.
Mesh make_bookcase(Random& random);
Mesh make_sofa(Random& random);

// At most 0.55 m across.
Mesh make_chair(Random& random);
Mesh make_floor_lamp(Random& random);
Mesh make_pot_plant(Random& random);
Mesh make_monitor(Random& random);
Mesh make_vase(Random& random);
Mesh make_books(Random& random);
Mesh make_cushion(Random& random);
/// Low enough for the walk to pass over it.
Mesh make_trolley(Random& random);

/// Its back is in the plane z = 0.
Mesh make_picture(Random& random);
/// Hangs from the origin.
Mesh make_pendant(Random& random);

}  // namespace cull::generators
