#pragma once

#include <cstdint>
#include <vector>

#include "libcull/io/gltf/field.h"
#include "libcull/scene/scene.h"

namespace cull::gltf {

/// A node's translation, rotation and scale; its `matrix` is not looked at.
Placement read_placement(Field node);

/// Fills in the scene's nodes, with their roles, and its detail groups. Returns the nodes that
/// the file's default scene holds, ascending.
std::vector<uint32_t> read_hierarchy(Field root, Scene& scene);

}  // namespace cull::gltf
