// A chain is one recipe: each method has its own sections of the settings, and shares the rest.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// In the order in which they run.
std::vector<Method> methods_of(const Recipe& recipe);

/// Whether a text is one name, although it holds a plus sign.
using IsOneName = std::function<bool(std::string_view)>;

/// What stands between the plus signs, trimmed. Throws InputError if a part is empty.
std::vector<std::string_view> chain_links(std::string_view chain, const IsOneName& is_one = {});

/// Runs `first`, and then `second` on what is left. Throws InputError if the two change a shared
/// setting in different ways.
Recipe chained(const Recipe& first, Recipe second);

/// The recipe that one name stands for, or several joined by `+`.
Recipe chain_of(std::string_view names, const std::function<Recipe(std::string_view)>& recipe_named,
                const IsOneName& is_one = {});

}  // namespace cull
