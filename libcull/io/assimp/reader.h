#pragma once

#include <filesystem>
#include <string_view>

#include "libcull/scene/scene.h"

namespace cull::assimp {

/// Reads an OBJ, FBX, PLY or STL file; `extension` is its own, in lower case with the dot.
/// The result still needs `validate`.
Scene read_scene(const std::filesystem::path& path, std::string_view extension);

}  // namespace cull::assimp
