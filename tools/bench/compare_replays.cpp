#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/bench/comparisons.h"
#include "tools/bench/player.h"

namespace cull::bench {
namespace {

/// A row that sets the entrant against two-phase on the cpu backend.
Row race_default(const Workload& workload, std::string name, const Entrant& entrant,
                 std::optional<double> target) {
  const std::vector<double> seconds = race(
      {player_of(workload.job(), entrant), player_of(workload.job(), {.extent = entrant.extent})},
      workload.frames().size(), workload.rounds());
  return {std::move(name), kMilliseconds, seconds[0], seconds[1], "two-phase on cpu", target};
}

void compare_tight(const Workload& workload, Table& table) {
  table.add(race_default(workload, "tight, culling alone", {{"tight"}, Extent::culling}, 2));
  table.add(race_default(workload, "tight, whole frame", {{"tight"}}, 2));
  table.explain("tight",
                "The culling is a frame's bounds, draws, pyramids and tests, with the history of "
                "the frame before; the whole frame adds the truth, the judge and the causes.");
}

void compare_ten_recipes(const Workload& workload, Table& table) {
  const Entrant ten{{"two-phase", "full-prepass", "occluder-prepass", "tagged-occluders",
                     "previous-frame", "mobile", "bevy-like", "nanite-like", "niagara-like",
                     "unity-like"}};
  table.add(race_default(workload, "ten recipes, whole frame", ten, 2.5));
  table.explain("ten recipes", fmt::format("One run that culls, judges and finds causes for {}.",
                                           fmt::join(ten.recipes, ", ")));
}

void compare_backends(const Workload& workload, Table& table) {
  table.add(race_default(workload, "vulkan, culling alone",
                         {.extent = Extent::culling, .backend = BackendKind::vulkan},
                         std::nullopt));
  table.explain("vulkan",
                fmt::format("Two-phase with the vulkan backend on {}, a frame at a time, including "
                            "every upload and read-back.",
                            make_vulkan_backend()->device()));
}

const Comparison kTight{"tight", compare_tight};
const Comparison kTenRecipes{"recipes", compare_ten_recipes};
const Comparison kBackends{"vulkan", compare_backends};

}  // namespace
}  // namespace cull::bench
