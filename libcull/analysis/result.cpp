#include "libcull/analysis/result.h"

#include <algorithm>
#include <numeric>

namespace cull {

std::vector<Rung> RecipeResult::ladder() const {
  std::vector<Rung> rungs;
  uint64_t culled = items.hidden_occluded;
  // Hidden items that the recipe dropped, or found outside by a tighter bound, need no winning
  // back.
  const uint64_t reachable =
      std::accumulate(missed_in_frustum.begin(), missed_in_frustum.end(), culled);
  for (size_t cause = 0; cause < kMissedCauses; ++cause) {
    if (missed_causes[cause] == 0) continue;
    culled += missed_in_frustum[cause];
    rungs.push_back({static_cast<MissedCause>(cause), missed_causes[cause],
                     reachable > 0 ? Counts::share(culled, reachable) : 1});
  }
  return rungs;
}

bool Result::passes() const {
  return std::ranges::all_of(recipes, [&](const RecipeResult& recipe) { return passes(recipe); });
}

}  // namespace cull
