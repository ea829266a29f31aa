#pragma once

#include <filesystem>

#include "libcull/scene/scene.h"

namespace cull {

/// Reads and validates a .gltf, .glb, .obj, .fbx, .ply or .stl file. Throws an InputError that
/// names the file and the place in it, or a SystemError if memory runs out.
Scene load_scene_file(const std::filesystem::path& path);

}  // namespace cull
