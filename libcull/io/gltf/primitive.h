#pragma once

#include <cstdint>

#include "libcull/io/gltf/document.h"
#include "libcull/scene/mesh.h"

namespace cull::gltf {

/// What a primitive declares, before any data is read. 0 for points and lines.
uint64_t declared_triangles(Field primitive);

/// For a primitive that declares triangles.
Mesh read_primitive(Document& document, Field primitive);

}  // namespace cull::gltf
