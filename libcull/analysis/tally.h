#pragma once

#include <optional>
#include <vector>

#include "libcull/analysis/baseline/recorder.h"
#include "libcull/analysis/pop_follower.h"

namespace cull {

/// Sums a replay into a result.
class Tally final : public Observer {
 public:
  explicit Tally(const std::vector<Recipe>& recipes);
  /// Also applies and records the job's baselines, and keeps the losses of the pops to picture.
  explicit Tally(const Job& job);

  void on_judged(const JudgedView& judged) override;
  void on_work(size_t recipe_index, const WorkCounts& work) override;

  /// Ends the pops still going on, and fills in what a replay shows.
  Result finish();

 private:
  void count_view(const JudgedView& judged);

  Result result_;
  std::vector<PopFollower> pops_;  ///< By recipe.
  std::optional<BaselineCheck> check_;
  std::optional<BaselineRecorder> recorder_;
};

}  // namespace cull
