#pragma once

#include <span>
#include <string>
#include <string_view>

namespace cull {

/// In lower case, trimmed, with `_` for every hyphen and inner space.
std::string plain_name(std::string_view name);

/// The candidate that the fewest edits turn `name` into. There must be one.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace cull
