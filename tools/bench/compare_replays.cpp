#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>

#include "libcull/analysis/tally.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

enum class Extent : uint8_t { culling, whole_frame };

/// Plays the walk round after round as one long run, as `cullcheck run` would.
class Player {
 public:
  Player(const Job& job, const std::vector<Recipe>& recipes, Backend& backend)
      : timeline_(&job.timeline()), replay_(job.scene(), recipes, backend), tally_(recipes) {}

  void play(size_t frame, Extent extent) {
    const Moment moment = timeline_->at(static_cast<int64_t>(frame));
    if (extent == Extent::culling) {
      replay_.warm_up(moment, played_++);
    } else {
      replay_.judge(moment, played_++, std::array<Observer*, 1>{&tally_});
    }
  }

 private:
  const Timeline* timeline_;
  Replay replay_;
  Tally tally_;
  int64_t played_ = 0;
};

struct Entrant {
  std::vector<std::string> recipes;
  Backend* backend;
};

/// A row that sets the entrant against two-phase on the cpu backend.
Row race_default(const Workload& workload, std::string name, const Entrant& entrant, Extent extent,
                 std::optional<double> target) {
  std::vector<Contender> contenders;
  for (const Entrant& each : {entrant, Entrant{{"two-phase"}, &workload.job().backend()}}) {
    std::vector<Recipe> recipes(each.recipes.size());
    std::ranges::transform(each.recipes, recipes.begin(),
                           [](const std::string& recipe) { return load_recipe(recipe); });
    const auto player = std::make_shared<Player>(workload.job(), recipes, *each.backend);
    contenders.emplace_back([player, extent](size_t frame) { player->play(frame, extent); });
  }
  const std::vector<double> seconds = race(contenders, workload.frames().size(), workload.rounds());
  return {std::move(name), kMilliseconds, seconds[0], seconds[1], "two-phase on cpu", target};
}

}  // namespace

void compare_tight(const Workload& workload, Table& table) {
  const Entrant tight{{"tight"}, &workload.job().backend()};
  table.add(race_default(workload, "tight, culling alone", tight, Extent::culling, 2));
  table.add(race_default(workload, "tight, whole frame", tight, Extent::whole_frame, 2));
  table.explain("tight",
                "The culling is a frame's bounds, draws, pyramids and tests, with the history of "
                "the frame before; the whole frame adds the truth, the judge and the causes.");
}

void compare_ten_recipes(const Workload& workload, Table& table) {
  const Entrant ten{
      {"two-phase", "full-prepass", "occluder-prepass", "tagged-occluders", "previous-frame",
       "mobile", "bevy-like", "nanite-like", "niagara-like", "unity-like"},
      &workload.job().backend()};
  table.add(race_default(workload, "ten recipes, whole frame", ten, Extent::whole_frame, 2.5));
  table.explain("ten recipes", fmt::format("One run that culls, judges and finds causes for {}.",
                                           fmt::join(ten.recipes, ", ")));
}

void compare_backends(const Workload& workload, Table& table) {
  const std::unique_ptr<Backend> vulkan = make_vulkan_backend();
  table.add(race_default(workload, "vulkan, culling alone", {{"two-phase"}, vulkan.get()},
                         Extent::culling, std::nullopt));
  table.explain("vulkan",
                fmt::format("Two-phase with the vulkan backend on {}, including every upload and "
                            "read-back.",
                            vulkan->device()));
}

}  // namespace cull::bench
