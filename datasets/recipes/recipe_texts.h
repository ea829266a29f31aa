#pragma once

#include <span>
#include <string_view>

namespace cull {

struct RecipeText {
  std::string_view name;
  std::string_view toml;
};

/// The TOML files of this folder, embedded by the build, in order of name.
std::span<const RecipeText> recipe_texts();

}  // namespace cull
