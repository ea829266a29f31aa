#pragma once

#include "libcull/scene/scene.h"

namespace cull {

/// Throws an InputError that names the place unless every index is in range, every number finite
/// and every limit kept. The rest of the library relies on that. Loaded scenes have passed.
/// Singular transforms and triangles without area are valid.
void validate(const Scene& scene);

}  // namespace cull
