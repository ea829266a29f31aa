#include "libcull/analysis/result.h"

#include <algorithm>

namespace cull {

std::vector<Rung> RecipeResult::ladder() const {
  std::vector<Rung> rungs;
  uint64_t culled = items.hidden_occluded;
  for (size_t cause = 0; cause < kMissedCauses; ++cause) {
    if (missed_causes[cause] == 0) continue;
    culled += missed_in_frustum[cause];
    rungs.push_back({static_cast<MissedCause>(cause), missed_causes[cause],
                     Counts::share(culled, items.hidden)});
  }
  return rungs;
}

bool Result::passes() const {
  return std::ranges::all_of(recipes, [&](const RecipeResult& recipe) { return passes(recipe); });
}

}  // namespace cull
