#include "libcull/analysis/bake/bake.h"

#include <algorithm>

#include "libcull/analysis/tasks/task.h"
#include "libcull/io/output_file.h"
#include "libcull/methods/digest.h"
#include "libcull/methods/pvs/bake_cell.h"
#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/recipe_file.h"

namespace cull {
namespace {

std::filesystem::path bake_target(const Job& job, std::filesystem::path out) {
  const Recipe& recipe = job.recipes().front();
  if (job.recipes().size() > 1 || !std::ranges::contains(methods_of(recipe), Method::pvs)) {
    throw InputError("a bake takes one recipe with the method pvs, such as pvs or pvs-published");
  }
  if (out.empty() && !recipe.pvs.file.empty()) {
    out = recipe.pvs.file;
  } else if (out.extension() != ".pvs") {
    out = (out.empty() ? "out" : out) /
          std::filesystem::path(job.options().scene).stem().concat(".pvs");
  }
  pvs::check_replaceable(out);
  return out;
}

/// Only what decides the sets, so that a journal still serves when the rest has changed.
Recipe baking_recipe(const Recipe& recipe) {
  Recipe baking{.name = "pvs", .method = Method::pvs, .pvs = pvs::sampling_settings(recipe.pvs)};
  baking.pvs.file.clear();
  return baking;
}

}  // namespace

Bake::Bake(const std::shared_ptr<const Job>& job, const std::filesystem::path& out)
    : SplitJob(bake_target(*job, out)),
      job_(job),
      result_{job->options().scene, job->recipes().front(), bake_target(*job, out)} {
  constexpr Limit kMatrixLimit{uint64_t{1} << 35, "pairs of a cell and an item"};
  constexpr size_t kMostTasks = 2048;
  constexpr size_t kFewestCellsPerTask = 4;
  const PvsSettings& settings = result_.recipe.pvs;
  const pvs::BakeWorld world(job->scene(), settings);
  baked_ = {
      digest_of(job->scene()), world.item_count(), settings.smallest_occluder,
      settings.smallest_hole,  world.layout(),     world.layout().all_cells(world.where_empty())};
  const size_t cells = baked_.cells.size();
  kMatrixLimit.check(cells * world.item_count());
  cells_per_task_ = std::max(kFewestCellsPerTask, divide_rounding_up(cells, kMostTasks));
  sets_.resize(cells);
  miss_rates_.resize(cells);
  result_.cell_size = baked_.layout.unit;
  result_.cells = cells;
  result_.items = world.baked_count();
  result_.matrix_bytes = divide_rounding_up<uint64_t>(cells * result_.items, 8);
}

std::vector<std::string> Bake::next_round() {
  if (std::exchange(has_started_, true)) return {};
  nlohmann::json body{{"job", share_job(job_)}, {"recipe", to_toml(baking_recipe(result_.recipe))}};
  std::vector<std::string> tasks;
  for (size_t first = 0; first < baked_.cells.size(); first += cells_per_task_) {
    nlohmann::json& cells = body["cells"] = nlohmann::json::array();
    for (const pvs::CellKey& cell :
         std::span(baked_.cells)
             .subspan(first, std::min(cells_per_task_, baked_.cells.size() - first))) {
      cells.push_back({cell.corner.x(), cell.corner.y(), cell.corner.z(), cell.level});
    }
    tasks.push_back(write_task("bake", body));
  }
  return tasks;
}

void Bake::merge(size_t index_in_round, std::string_view answer) {
  const nlohmann::json cells = unpack_message(answer);
  const size_t first = index_in_round * cells_per_task_;
  if (cells.size() != std::min(cells_per_task_, sets_.size() - first))
    throw InputError("this is no answer to that task");
  uint64_t rays = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto& runs = cells.at(i).at("runs").get_binary();
    sets_[first + i] = pvs::from_runs(std::string(runs.begin(), runs.end()), baked_.item_count);
    miss_rates_[first + i] = cells.at(i).at("miss_rate");
    rays += cells.at(i).at("rays").get<uint64_t>();
  }
  result_.rays += rays;
}

const BakeResult& Bake::finish() {
  if (result_.file_bytes > 0) return result_;
  if (!pending().empty()) throw InputError("the bake is not finished");
  const PvsSettings& settings = result_.recipe.pvs;
  baked_.sets = {pvs::PackedSets::pack(baked_.cells, sets_, settings.storage), baked_.cells,
                 baked_.item_count, settings.storage};
  const std::string bytes = pvs::to_file_bytes(baked_);
  write_file(result_.file, bytes);
  delete_journal();

  double found = 0;
  double found_late = 0;
  for (size_t cell = 0; cell < sets_.size(); ++cell) {
    found += sets_[cell].size();
    found_late += sets_[cell].size() * miss_rates_[cell];
  }
  result_.mean_set = found / static_cast<double>(sets_.size());
  result_.miss_rate = found > 0 ? found_late / found : 0;
  result_.worst_miss_rate = std::ranges::max(miss_rates_);
  result_.unconverged_cells =
      std::ranges::count_if(miss_rates_, [&](double rate) { return rate > settings.miss_rate; });
  result_.memory_bytes = baked_.sets.bytes().size();
  result_.file_bytes = bytes.size();
  return result_;
}

std::string run_bake_task(const nlohmann::json& body, std::span<Observer* const> observers) {
  const std::shared_ptr<const Job> job = shared_job(body.at("job"));
  const pvs::BakeWorld world(
      job->scene(), parse_recipe(body.at("recipe").get<std::string>(), "a task's recipe").pvs);
  const nlohmann::json& cells = body.at("cells");
  nlohmann::json answer = nlohmann::json::array();
  for (const nlohmann::json& cell : cells) {
    const auto [x, y, z, level] = cell.get<std::array<int, 4>>();
    const pvs::CellSet set = pvs::bake_cell(world, {{x, y, z}, level});
    const std::string runs = pvs::to_runs(set.items);
    answer.push_back({{"runs", nlohmann::json::binary({runs.begin(), runs.end()})},
                      {"rays", set.rays},
                      {"miss_rate", set.miss_rate}});
    for (Observer* observer : observers)
      observer->on_frame(static_cast<int64_t>(answer.size()), static_cast<int64_t>(cells.size()));
  }
  return pack_message(answer);
}

}  // namespace cull
