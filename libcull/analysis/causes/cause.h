#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// In the order in which the stages are made exact.
enum class FalseCause : uint8_t {
  overflow,
  mapping,
  compare,
  rounding,
  reduction,
  footprint,
  near_plane,
  projection,
  bounds,
  sampling,
  occluder,
  stale,
  unjustified,
};
inline constexpr size_t kFalseCauses = 13;

enum class MissedCause : uint8_t { bypass, bias, stale, occluders, mip, rect, bounds };
inline constexpr size_t kMissedCauses = 7;

std::string_view name_of(FalseCause cause);
std::string_view name_of(MissedCause cause);

/// What the cause means, as a clause.
std::string_view meaning_of(FalseCause cause);
std::string_view meaning_of(MissedCause cause);

/// The recipe with the least change that rules the cause out.
Recipe mended(Recipe recipe, FalseCause cause);
Recipe mended(Recipe recipe, MissedCause cause);

/// The same as `KEY=VALUE` overrides, separated by spaces. Empty if no setting would help.
std::string mend_for(const Recipe& recipe, FalseCause cause);
std::string mend_for(const Recipe& recipe, MissedCause cause);

}  // namespace cull
