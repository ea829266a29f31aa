#pragma once

#include "libcull/methods/culler.h"

namespace cull {

/// Loses the drawn items of the highest ids that do not fit the recipe's list.
inline void apply_capacity(const Recipe& recipe, Outcome& outcome) {
  if (recipe.output.capacity == 0) return;
  int listed = 0;
  outcome.verdicts.drawn.for_each([&](uint32_t item) {
    if (++listed > recipe.output.capacity) outcome.overflowed.insert(item);
  });
  outcome.verdicts.mark_occluded(outcome.overflowed);
}

}  // namespace cull
