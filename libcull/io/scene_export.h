#pragma once

#include <filesystem>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// Writes NAME.glb or NAME.gltf and, if the scene has a walk, NAME.path.csv. Returns their paths.
std::vector<std::filesystem::path> export_scene(const Scene& scene,
                                                const std::filesystem::path& path);

/// Throws InputError if an export to `path` would replace the file that the scene came from.
void check_not_source(const std::filesystem::path& path, const std::filesystem::path& source);

}  // namespace cull
