#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "libcull/analysis/sweep/batches.h"
#include "libcull/analysis/tasks/split_job.h"

namespace cull {

inline constexpr std::string_view kBestRecipeFile = "best.toml";  ///< In the sweep's folder.

struct SweepOptions {
  std::vector<std::string> grid;  ///< Each KEY=VALUES; see `expand_grid`.
  SweepBudgets budgets;
  std::filesystem::path folder;  ///< Holds the journal. If empty, the sweep cannot be resumed.
  TaskSizes task_sizes;
};

using SweepJobs = std::vector<std::shared_ptr<const Job>>;

/// A job for each scene. `paths` is empty, or has a file (or an empty text) for each.
SweepJobs open_sweep_jobs(JobOptions options, const std::vector<std::string>& scenes,
                          const std::vector<std::string>& paths);

/// Plays a grid of recipes over scenes, and then proves those that would be on the front, until
/// all on it have passed.
class Sweep final : public SplitJob {
 public:
  /// The grid starts from the recipes of the first job. Throws InputError for a bad grid.
  Sweep(SweepJobs jobs, const SweepOptions& options);
  ~Sweep() override;

  /// Whether the pending tasks are proofs.
  [[nodiscard]] bool is_proving() const { return !proving_.empty(); }
  /// Throws InputError while tasks are pending.
  const SweepResult& result();

 private:
  struct Part;

  std::vector<std::string> next_round() override;
  void merge(size_t index_in_round, std::string_view answer) override;
  std::vector<std::string> score_tasks();
  void add_up_scores();
  std::vector<std::string> proof_tasks();

  SweepJobs jobs_;
  std::vector<std::vector<SweepBatch>> batches_;  ///< For each job.
  SweepResult result_;
  bool has_started_ = false;
  std::vector<Part> parts_;      ///< One for each task, during the first round.
  std::vector<size_t> proving_;  ///< The entry of each task, in later ones.
  std::vector<bool> was_proved_;
};

}  // namespace cull
