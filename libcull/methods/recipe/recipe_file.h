#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/methods/recipe/recipe.h"

namespace cull {

inline constexpr int kRecipeFormat = 1;

/// Reads TOML. Errors name `source` and the line. The name is empty unless the text gives one.
/// Files that it names are relative to `folder`.
Recipe parse_recipe(std::string_view toml, std::string_view source,
                    const std::filesystem::path& folder = {});

/// A built-in recipe, a TOML file or a chain of those such as `pvs+two-phase`, with `KEY=VALUE`
/// overrides applied and then checked.
Recipe load_recipe(const std::string& name_or_file, std::span<const std::string> overrides = {});

/// The built-in names and files that `load_recipe` joins, as views of its argument.
std::vector<std::string_view> recipe_sources(std::string_view name_or_file);

std::vector<std::string_view> builtin_recipe_names();

/// Every setting that applies, so the file does not depend on defaults. With `with_help`, each has
/// a comment.
std::string to_toml(const Recipe& recipe, bool with_help = false);

}  // namespace cull
