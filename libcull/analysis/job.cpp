#include "libcull/analysis/job.h"

#include <algorithm>

#include "datasets/named_scene.h"
#include "libcull/analysis/automatic_walk.h"
#include "libcull/analysis/tally.h"
#include "libcull/analysis/verdicts/verdicts.h"
#include "libcull/io/path_csv.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/clusters.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/validate.h"

namespace cull {
namespace {

std::string unused_name(const std::string& name, const std::vector<Recipe>& recipes) {
  std::string candidate = name;
  for (int copy = 2; std::ranges::contains(recipes, candidate, &Recipe::name); ++copy) {
    candidate = fmt::format("{}-{}", name, copy);
  }
  return candidate;
}

Recipe overridden(Recipe recipe, const std::vector<std::string>& overrides) {
  for (const std::string& assignment : overrides) apply_override(recipe, assignment);
  return recipe;
}

}  // namespace

Job::Job(JobOptions options) : options_(std::move(options)) {
  // The quick checks come first, so that a slip in them does not wait for a large scene.
  open_recipes_and_backend();
  Path path = options_.path.empty() ? Path() : read_path(options_.path);
  adopt(open_scene(options_.scene));
  prepare(std::move(path));
}

Job::Job(JobOptions options, Scene scene, Path path) : options_(std::move(options)) {
  open_recipes_and_backend();
  validate(scene);
  adopt(std::move(scene));
  prepare(std::move(path));
}

Job::Job(JobOptions options, std::shared_ptr<const Scene> scene, Path path)
    : options_(std::move(options)), scene_(std::move(scene)) {
  open_recipes_and_backend();
  if (path.empty() && !options_.path.empty()) path = read_path(options_.path);
  if (!options_.roles.empty() || options_.unit == Unit::cluster) adopt(*scene_);
  prepare(std::move(path));
}

void Job::open_recipes_and_backend() {
  if (options_.recipes.empty() && options_.verdicts.empty()) options_.recipes = {Recipe().name};
  if (options_.recipes.empty() && !options_.overrides.empty()) {
    throw InputError("verdicts have no settings to override; name a recipe to judge beside them");
  }
  for (const std::string& source : options_.recipes) {
    const auto own = options_.own_recipes.find(source);
    Recipe recipe = own == options_.own_recipes.end() ? load_recipe(source, options_.overrides)
                                                      : overridden(own->second, options_.overrides);
    recipe.name = unused_name(recipe.name, recipes_);
    recipes_.push_back(std::move(recipe));
  }
  if (const double least = options_.min_efficiency.value_or(0); !(least >= 0 && least <= 1)) {
    throw InputError("the minimum efficiency is a share from 0 to 1, such as 0.7, not {}", least);
  }
  if (options_.backend == BackendKind::cpu && !options_.device.empty()) {
    throw InputError("a device can be chosen only with the vulkan backend");
  }
  backend_ = options_.backend == BackendKind::cpu
                 ? make_cpu_backend()
                 : make_vulkan_backend({.device = options_.device});
}

void Job::adopt(Scene scene) {
  for (const std::string& assignment : options_.roles) assign_role(scene, assignment);
  if (options_.unit == Unit::cluster) split_into_clusters(scene);
  scene_ = std::make_shared<const Scene>(std::move(scene));
}

void Job::prepare(Path path) {
  if (scene_->objects.empty())
    throw InputError("{}: the scene has no triangles to test", options_.scene);
  if (path.empty()) path = scene_->walk;
  if (path.empty() && scene_->cameras.empty()) path = automatic_walk(*scene_, options_.timeline.up);
  timeline_.emplace(*scene_, std::move(path), options_.timeline);

  const int64_t last = timeline_->frame_count() - 1;
  range_ = options_.range.value_or(FrameRange{0, last});
  if (range_.first < 0 || range_.first > range_.last || range_.last > last) {
    throw InputError("the range {}..{} is not within the run's frames, 0..{}", range_.first,
                     range_.last, last);
  }
  if (!options_.verdicts.empty()) {
    Recipe recipe = read_verdicts(options_.verdicts, *scene_, *timeline_, range_);
    recipe.name = unused_name(recipe.name, recipes_);
    recipes_.push_back(std::move(recipe));
  }
}

Result Job::run(std::vector<Observer*> observers) const {
  Tally tally(*this);
  observers.push_back(&tally);
  Replay replay(*scene_, recipes_, *backend_, raster::Ids::none, {.truth = options_.truth});
  play(replay, *timeline_, range_, observers);

  Result result = tally.finish();
  if (result.recipes.front().items.visible == 0) {
    throw InputError(
        "no object of {} is in view in any frame, so nothing was tested; check the path, its near "
        "plane, the up axis and the units",
        options_.scene);
  }
  result.scene = options_.scene;
  result.backend = backend_->name();
  result.device = backend_->device();
  result.by_cluster = options_.unit == Unit::cluster || !replay.stage().items().are_objects();
  result.min_efficiency = options_.min_efficiency;
  return result;
}

}  // namespace cull
