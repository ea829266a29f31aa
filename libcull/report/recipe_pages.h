#pragma once

#include <string>

namespace cull {

/// The built-in recipes, a line each.
std::string recipe_list_text();

/// Every setting as a Markdown table.
std::string settings_reference();

}  // namespace cull
