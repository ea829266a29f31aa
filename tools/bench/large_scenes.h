#pragma once

#include <cstdint>

#include "libcull/scene/scene.h"

namespace cull::bench {

/// The same surfaces in ten times the triangles. The scene must not deform or have clusters.
Scene with_tenfold_triangles(Scene scene);

/// A generated city in which objects have their own copies of meshes, up to this many bytes.
Scene city_of_bytes(uint64_t bytes);

}  // namespace cull::bench
