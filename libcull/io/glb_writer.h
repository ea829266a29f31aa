#pragma once

#include <filesystem>

#include "libcull/scene/scene.h"

namespace cull {

/// Writes everything in a scene that changes visibility, so that loading the file gives the same
/// objects under the same ids. Throws InputError for a scene that glTF cannot express.
/// The walk and the clusters are not part of the file.
void write_glb(const Scene& scene, const std::filesystem::path& path);

/// The same as JSON, with the data embedded.
void write_gltf(const Scene& scene, const std::filesystem::path& path);

}  // namespace cull
