#pragma once

#include "libcull/io/gltf/field.h"

namespace cull::gltf {

/// Refuses, by name, a file with an extension that could change coverage and is not handled.
void check_extensions(Field root);

}  // namespace cull::gltf
