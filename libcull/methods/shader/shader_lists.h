// The keys of `[shader]` that hold arrays.
#pragma once

#include <toml++/toml.h>

#include "libcull/methods/shader/shader_recipe.h"

namespace cull {

/// Returns false if the key, a plain name, is not one of them or its value is one for a setting.
bool read_shader_list(std::string_view key, const toml::node& value,
                      const std::filesystem::path& folder, Recipe& recipe);

/// To follow the other keys of the table. Paths are absolute.
std::string shader_lists_toml(const Recipe& recipe);

}  // namespace cull
