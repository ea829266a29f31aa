#pragma once

#include <span>
#include <string>
#include <vector>

#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/input_limits.h"

namespace cull {

inline constexpr Limit kCombinationLimit{1 << 16, "combinations in a sweep"};

/// One of the recipes that a sweep starts from, with a value from each axis.
struct GridPoint {
  size_t base = 0;
  std::vector<std::string> overrides;  ///< Each KEY=VALUE, for the axes that apply to it.
  Recipe recipe;
};

struct SweepGrid {
  std::vector<GridPoint> points;  ///< The last axis changes fastest.
  uint64_t contradictory = 0;     ///< Combinations left out, and why the first was.
  std::string first_contradiction;
};

/// Each axis is `KEY=VALUES`: a list with commas, of values and of ranges `A..B` or `A..B:STEP`
/// with both ends included; or `*`, for all of a setting's choices.
/// Throws InputError for a bad axis, or if no combination is a recipe.
SweepGrid expand_grid(std::span<const Recipe> bases, std::span<const std::string> axes);

}  // namespace cull
