#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libcull/analysis/result.h"
#include "libcull/analysis/sweep/grid.h"

namespace cull {

enum SweepCost : uint8_t { kTexelCost, kByteCost, kTriangleCost, kQueryCost };
inline constexpr std::array kSweepCosts{kTexelCost, kByteCost, kTriangleCost, kQueryCost};

/// What `run` gives for a recipe, over all the scenes.
struct SweepScore {
  Counts items;
  uint64_t false_cull_pixels = 0;
  uint64_t pops = 0;
  uint64_t largest_pop_pixels = 0;
  /// By SweepCost. Bytes are those of the largest pyramid; the others are sums.
  std::array<uint64_t, kSweepCosts.size()> costs{};
};

struct SweepBudgets {
  std::optional<uint64_t> pops;
  std::optional<uint64_t> pop_pixels;  ///< Lost by one item in one frame.
  std::optional<uint64_t> bytes;

  /// With no pop budget, no pop is allowed. With only a size, any number are.
  [[nodiscard]] std::optional<uint64_t> most_pops() const { return pops || pop_pixels ? pops : 0; }
};

enum class SweepFate : uint8_t {
  front,
  beaten,  ///< One on the front is as good in every way. It is not put to `prove`.
  pops,    ///< Over that budget.
  memory,  ///< Likewise.
  unsafe,  ///< It would be on the front, but fails `prove --static`.
};

std::string_view name_of(SweepFate fate);

struct SweepEntry {
  GridPoint point;
  SweepScore score;
  SweepFate fate = SweepFate::beaten;
  std::set<std::string> proof_failures;  ///< The causes that `prove` found.
  std::set<std::string> proof_gaps;      ///< What it could not cover, and why.
};

/// A viewport that recipes are proved at.
struct ProofSite {
  int width;
  int height;
  int samples;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  auto operator<=>(const ProofSite&) const = default;
};

/// It is the same however the work was split, ordered or interrupted.
struct SweepResult {
  static constexpr int kFormat = 1;

  std::vector<std::string> scenes;
  std::vector<std::string> bases;  ///< The names or files of the recipes that the grid starts from.
  std::vector<std::string> overrides;  ///< For all of them.
  SweepBudgets budgets;
  uint64_t views = 0;  ///< Judged, over all frames and scenes.
  std::vector<ProofSite> proof_sites;
  size_t viewports = 0;  ///< More than the sites only if the paths have very many.
  uint64_t contradictory = 0;
  std::string first_contradiction;
  std::set<std::string> warnings;   ///< From the cullers.
  std::vector<SweepEntry> entries;  ///< In the grid's order.
  /// Indices of entries: the most efficient first, then by each cost in turn.
  std::vector<size_t> front;

  /// Null if no recipe is safe and within the budgets.
  [[nodiscard]] const SweepEntry* best() const {
    return front.empty() ? nullptr : &entries[front.front()];
  }
  /// For one view: the bytes, or the mean of any other cost.
  [[nodiscard]] double cost(const SweepEntry& entry, SweepCost cost) const {
    return Counts::share(entry.score.costs[cost], cost == kByteCost ? 1 : views);
  }
};

/// Sets every entry's fate, and the front, as if all that have not failed `prove` would pass it.
void choose_front(SweepResult& result);

}  // namespace cull
