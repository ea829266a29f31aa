#include <algorithm>
#include <tuple>
#include <utility>

#include "libcull/analysis/sweep/sweep_result.h"

namespace cull {
namespace {

bool is_over_pop_budget(const SweepScore& score, const SweepBudgets& budgets) {
  return score.pops > budgets.most_pops().value_or(UINT64_MAX) ||
         score.largest_pop_pixels > budgets.pop_pixels.value_or(UINT64_MAX);
}

SweepFate fate_before_front(const SweepEntry& entry, const SweepBudgets& budgets) {
  if (is_over_pop_budget(entry.score, budgets)) return SweepFate::pops;
  if (budgets.bytes && entry.score.costs[kByteCost] > *budgets.bytes) return SweepFate::memory;
  return entry.proof_failures.empty() ? SweepFate::beaten : SweepFate::unsafe;
}

}  // namespace

std::string_view name_of(SweepFate fate) {
  constexpr std::string_view kNames[] = {"front", "beaten", "pops", "memory", "unsafe"};
  return kNames[std::to_underlying(fate)];
}

void choose_front(SweepResult& result) {
  std::vector<size_t> ranked;
  for (size_t index = 0; index < result.entries.size(); ++index) {
    SweepEntry& entry = result.entries[index];
    entry.fate = fate_before_front(entry, result.budgets);
    if (entry.fate == SweepFate::beaten) ranked.push_back(index);
  }
  std::ranges::stable_sort(ranked, {}, [&](size_t index) {
    const SweepScore& score = result.entries[index].score;
    return std::tuple(-score.items.efficiency(), score.costs, score.items.false_culls);
  });

  // Whatever could beat an entry comes before it, and is at least as efficient.
  result.front.clear();
  for (const size_t index : ranked) {
    const auto& costs = result.entries[index].score.costs;
    const auto costs_no_more = [&](size_t other) {
      return std::ranges::equal(result.entries[other].score.costs, costs, std::less_equal());
    };
    if (std::ranges::any_of(result.front, costs_no_more)) continue;
    result.entries[index].fate = SweepFate::front;
    result.front.push_back(index);
  }
}

}  // namespace cull
