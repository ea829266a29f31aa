#pragma once

#include <map>
#include <string>
#include <vector>

#include "libcull/analysis/result.h"

namespace cull {

/// Sums a replay into a result.
class Tally final : public Observer {
 public:
  explicit Tally(const std::vector<Recipe>& recipes);

  void on_judged(const JudgedView& judged) override;
  void on_work(size_t recipe_index, const WorkCounts& work) override;

  /// Ends the pops still going on, and fills in what a replay shows.
  Result finish();

 private:
  using OpenPops = std::map<uint32_t, Pop>;  ///< By item.

  void follow_pops(const JudgedView& judged);

  Result result_;
  std::vector<std::map<std::string, OpenPops>> open_pops_;  ///< By recipe, then by view.
};

}  // namespace cull
