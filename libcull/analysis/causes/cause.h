#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "libcull/methods/cause_names.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

std::string_view name_of(FalseCause cause);
std::string_view name_of(MissedCause cause);

/// What the cause means, as a clause: for a pyramid, or under the recipe's own method.
std::string_view meaning_of(FalseCause cause);
std::string_view meaning_of(MissedCause cause);
std::string_view meaning_of(const Recipe& recipe, FalseCause cause);
std::string_view meaning_of(const Recipe& recipe, MissedCause cause);

/// The recipe with the least change that rules the cause out.
Recipe mended(Recipe recipe, FalseCause cause);
Recipe mended(Recipe recipe, MissedCause cause);

/// The same as `KEY=VALUE` overrides, separated by spaces. Empty if no setting would help.
std::string mend_for(const Recipe& recipe, FalseCause cause);
std::string mend_for(const Recipe& recipe, MissedCause cause);

}  // namespace cull
