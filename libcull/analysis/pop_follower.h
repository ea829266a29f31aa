#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>

#include "libcull/analysis/baseline/check.h"

namespace cull {

/// How many of a recipe's worst pops keep their loss, and so can be pictured.
constexpr size_t pops_pictured(size_t recipe_index, size_t recipe_count) {
  return recipe_index < 64 ? std::clamp<size_t>(12 / recipe_count, 1, 8) : 0;
}

Sighting sighting_of(const JudgedView& judged, uint32_t item, uint64_t pixels);

/// Keeps a list ordered largest first, and short.
template <class Entry, class SizeOf>
void keep_largest(std::vector<Entry>& list, const Entry& entry, const SizeOf& size_of) {
  const auto place = std::ranges::upper_bound(list, size_of(entry), std::greater(), size_of);
  list.insert(place, entry);
  if (list.size() > RecipeResult::kMostListed) list.pop_back();
}

/// Joins one recipe's false culls into pops, and ranks them.
class PopFollower {
 public:
  explicit PopFollower(size_t pictured = 0) : pictured_(pictured) {}

  /// There is an allowance for each false cull.
  void follow(const JudgedView& judged, std::span<const Allowance> allowances,
              RecipeResult& result);
  void finish(RecipeResult& result);

 private:
  struct OpenPop {
    Pop pop;
    std::map<FalseCause, size_t> entries;  ///< Of the baseline, that cover any of its frames.
  };

  void close(OpenPop& open, RecipeResult& result) const;

  size_t pictured_;
  std::map<std::string, std::map<uint32_t, OpenPop>> open_;  ///< By view, then by item.
};

}  // namespace cull
