#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"
#include "libcull/analysis/tasks/split_job.h"
#include "libcull/methods/pvs/pvs_file.h"

namespace cull {

struct BakeResult {
  std::string scene;
  Recipe recipe;
  std::filesystem::path file;
  double cell_size = 0;
  uint64_t cells = 0;
  uint64_t items = 0;   ///< Those that stay in place, which are all that a set can hold.
  double mean_set = 0;  ///< In items.
  uint64_t rays = 0;
  /// Over all sets, the share that the later half of the rays found; and the most of one cell.
  double miss_rate = 0;
  double worst_miss_rate = 0;
  uint64_t unconverged_cells = 0;  ///< Those whose miss rate is over the recipe's.
  uint64_t matrix_bytes = 0;       ///< A bit for each of those items in each cell.
  uint64_t memory_bytes = 0;       ///< As `pvs.storage` holds them.
  uint64_t file_bytes = 0;
};

/// Bakes every cell for the job's recipe, a few cells a task. The job's path plays no part.
class Bake final : public SplitJob {
 public:
  /// `out` is a file whose name ends in .pvs, or a folder for SCENE.pvs. If empty, it is the
  /// recipe's `pvs.file`, or else the folder `out`. The journal lies beside the file. Throws
  /// InputError if the recipe has no `pvs`, the cells are too many, or the file exists and is of
  /// another kind.
  Bake(const std::shared_ptr<const Job>& job, const std::filesystem::path& out);

  /// Writes the file and deletes the journal. Throws InputError while tasks are pending.
  const BakeResult& finish();

 private:
  std::vector<std::string> next_round() override;
  void merge(size_t index_in_round, std::string_view answer) override;

  std::shared_ptr<const Job> job_;
  BakeResult result_;
  pvs::BakedSets baked_;
  size_t cells_per_task_ = 0;
  bool has_started_ = false;
  std::vector<ItemSet> sets_;
  std::vector<double> miss_rates_;
};

/// Observers hear `on_frame` for each cell.
std::string run_bake_task(const nlohmann::json& body, std::span<Observer* const> observers);

}  // namespace cull
