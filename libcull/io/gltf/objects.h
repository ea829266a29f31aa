#pragma once

#include <cstdint>
#include <span>

#include "libcull/io/gltf/document.h"
#include "libcull/scene/scene.h"

namespace cull::gltf {

/// Fills in the objects of these nodes, with their meshes and instances. Objects are numbered by
/// node, then instance, then primitive.
void read_objects(Document& document, std::span<const uint32_t> nodes, Scene& scene);

}  // namespace cull::gltf
