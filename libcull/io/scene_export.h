#pragma once

#include <filesystem>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// Writes NAME.glb or NAME.gltf and, if the scene has a walk, NAME.path.csv. Returns their paths.
std::vector<std::filesystem::path> export_scene(const Scene& scene,
                                                const std::filesystem::path& path);

}  // namespace cull
