#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// The generated scene of that name, or else the scene in that file. A name wins over a file
/// called the same, which `./city` still reaches.
Scene open_scene(const std::string& name_or_file);

std::vector<std::string_view> generated_scene_names();

}  // namespace cull
