#include "libcull/analysis/sweep/sweep.h"

#include <algorithm>
#include <set>

#include "libcull/analysis/sweep/sweep_tasks.h"
#include "libcull/analysis/tasks/task.h"
#include "libcull/methods/recipe/recipe_file.h"

namespace cull {
namespace {

/// A path with dynamic resolution can have hundreds, and each proof takes about a second.
std::vector<ProofSite> spread_of(const std::set<ProofSite>& viewports) {
  constexpr size_t kMostSites = 8;
  std::vector<ProofSite> all(viewports.begin(), viewports.end());
  if (all.size() <= kMostSites) return all;
  std::vector<ProofSite> sites(kMostSites);
  for (size_t i = 0; i < kMostSites; ++i) sites[i] = all[i * (all.size() - 1) / (kMostSites - 1)];
  return sites;
}

void refuse_to_replace_a_recipe(const JobOptions& options, const std::filesystem::path& best) {
  for (const std::string& recipe : options.recipes) {
    if (options.own_recipes.contains(recipe)) continue;
    for (const std::string_view source : recipe_sources(recipe)) {
      std::error_code is_no_file;
      if (!std::filesystem::equivalent(source, best, is_no_file)) continue;
      throw InputError(
          "{}: the sweep would replace this recipe with its best; choose another folder for the "
          "output",
          source);
    }
  }
}

}  // namespace

/// One batch over one span of a job's frames.
struct Sweep::Part {
  size_t job;
  const SweepBatch* batch;
  std::vector<SpanScore> scores;
};

SweepJobs open_sweep_jobs(JobOptions options, const std::vector<std::string>& scenes,
                          const std::vector<std::string>& paths) {
  if (!paths.empty() && paths.size() != scenes.size()) {
    throw InputError(
        "scenes: {}, paths: {}; give each scene a path, in the same order, or none to any. An "
        "empty path stands for the scene's own",
        scenes.size(), paths.size());
  }
  SweepJobs jobs;
  for (size_t index = 0; index < scenes.size(); ++index) {
    options.scene = scenes[index];
    options.path = paths.empty() ? "" : paths[index];
    jobs.push_back(std::make_shared<const Job>(options));
  }
  return jobs;
}

Sweep::Sweep(SweepJobs jobs, const SweepOptions& options)
    : SplitJob(options.folder.empty() ? "" : options.folder / "sweep"), jobs_(std::move(jobs)) {
  if (jobs_.empty()) throw InputError("a sweep needs a scene");
  const Job& first = *jobs_.front();
  if (std::ranges::contains(first.recipes(), Method::external, &Recipe::method)) {
    throw InputError("a function or a table of verdicts has no settings to sweep");
  }
  if (!options.folder.empty())
    refuse_to_replace_a_recipe(first.options(), options.folder / kBestRecipeFile);
  SweepGrid grid = expand_grid(first.recipes(), options.grid);
  result_ = {.bases = first.options().recipes,
             .overrides = first.options().overrides,
             .budgets = options.budgets,
             .contradictory = grid.contradictory,
             .first_contradiction = grid.first_contradiction};
  for (GridPoint& point : grid.points) result_.entries.push_back({.point = std::move(point)});
  was_proved_.resize(result_.entries.size());

  std::set<ProofSite> viewports;
  for (const std::shared_ptr<const Job>& job : jobs_) {
    const Itinerary itinerary(*job);
    result_.scenes.push_back(job->options().scene);
    result_.views += itinerary.views;
    viewports.insert(itinerary.viewports.begin(), itinerary.viewports.end());
    batches_.push_back(plan_batches(*job, itinerary, result_.entries, options.task_sizes));
  }
  result_.viewports = viewports.size();
  result_.proof_sites = spread_of(viewports);
}

Sweep::~Sweep() = default;

const SweepResult& Sweep::result() {
  if (!pending().empty()) throw InputError("the sweep has no result until its tasks are answered");
  return result_;
}

std::vector<std::string> Sweep::next_round() {
  if (!has_started_) return score_tasks();
  if (!parts_.empty()) add_up_scores();
  choose_front(result_);
  return proof_tasks();
}

void Sweep::merge(size_t index_in_round, std::string_view answer) {
  if (parts_.empty()) {
    read_proof(answer, result_.entries[proving_[index_in_round]]);
    return;
  }
  Part& part = parts_[index_in_round];
  BatchScores read = read_scores(answer);
  if (read.scores.size() != part.batch->entries.size()) {
    throw InputError("this is the answer to another task");
  }
  part.scores = std::move(read.scores);
  result_.warnings.insert(read.warnings.begin(), read.warnings.end());
}

std::vector<std::string> Sweep::score_tasks() {
  std::vector<std::string> tasks;
  std::vector<Part> parts;
  for (size_t job = 0; job < jobs_.size(); ++job) {
    const nlohmann::json shared = share_job(jobs_[job]);
    for (const SweepBatch& batch : batches_[job]) {
      for (const FrameRange& span : batch.spans) {
        tasks.push_back(score_task(*jobs_[job], shared, batch, span, result_.entries));
        parts.push_back({job, &batch});
      }
    }
  }
  parts_ = std::move(parts);
  has_started_ = true;
  return tasks;
}

void Sweep::add_up_scores() {
  for (size_t job = 0; job < jobs_.size(); ++job) {
    const auto shows_something = [&](const Part& part) {
      return part.job == job && part.scores.front().score.items.visible > 0;
    };
    if (std::ranges::none_of(parts_, shows_something)) {
      throw InputError("no object of {} is in view in any frame, so nothing was tested",
                       result_.scenes[job]);
    }
  }
  std::map<std::pair<size_t, size_t>, LostByView> lost;  // By job and entry.
  for (const Part& part : std::exchange(parts_, {})) {
    for (size_t place = 0; place < part.scores.size(); ++place) {
      const size_t entry = part.batch->entries[place];
      add_span(part.scores[place], result_.entries[entry].score, lost[{part.job, entry}]);
    }
  }
}

std::vector<std::string> Sweep::proof_tasks() {
  std::vector<std::string> tasks;
  proving_.clear();
  for (const size_t entry : result_.front) {
    if (was_proved_[entry]) continue;
    was_proved_[entry] = true;
    for (const ProofSite& site : result_.proof_sites) {
      tasks.push_back(
          proof_task(result_.entries[entry].point.recipe, site, jobs_.front()->options().device));
      proving_.push_back(entry);
    }
  }
  return tasks;
}

}  // namespace cull
