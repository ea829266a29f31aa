#pragma once

#include "libcull/io/gltf/document.h"
#include "libcull/scene/scene.h"

namespace cull::gltf {

/// Fills in the scene's motions. All animations play together from time 0, except that one which
/// drives a property of an earlier one is an alternative clip, and is left out whole.
void read_animations(Document& document, Scene& scene);

}  // namespace cull::gltf
