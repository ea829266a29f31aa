#include <fmt/format.h>

#include <algorithm>

#include "datasets/generators/random.h"
#include "libcull/analysis/bake/bake.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/temp_folder.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

constexpr int kViews = 1000;
constexpr Scale kObjects{"objects", 1};
constexpr Scale kKilobytes{"kB", 1e3};

/// Anywhere within the scene's cells, at any time, looking any way but steeply up or down.
Path random_views(const Scene& scene, const std::vector<Transform>& cells) {
  generators::Random random(1);
  const auto in_cube = [&] {
    return Eigen::Vector3d{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
  };
  Track track;
  for (int view = 0; view < kViews; ++view) {
    const Transform& cell = random.pick(cells);
    const Eigen::Vector3d eye = cell * (0.9 * in_cube());
    track.shots.push_back({.time = scene.duration() * view / kViews,
                           .eye = eye,
                           .target = eye + in_cube().cwiseProduct(Eigen::Vector3d(1, 0.2, 1)),
                           .cut = true});
  }
  return {track};
}

/// A whole bake takes minutes, so this runs only on interiors: scenes with cells.
void compare_bakes(const Workload& workload, Table& table) {
  const Scene& scene = workload.job().scene();
  std::vector<Transform> cells;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].marker.cell)
      cells.push_back(workload.stage().pose().node_transform(node));
  }
  if (cells.empty()) return;

  const TempFolder folder;
  JobOptions options{.scene = workload.job().options().scene,
                     .timeline = {.size = workload.job().options().timeline.size},
                     .recipes = {"pvs"}};
  BakeResult baked;
  const double seconds = seconds_of([&] {
    Bake bake(std::make_shared<const Job>(options, scene, scene.walk), folder.path());
    run_locally(bake);
    baked = bake.finish();
  });

  const auto rays = static_cast<int>(baked.rays / baked.cells);
  options.recipes = {"guided", "naive"};
  options.own_recipes = {
      {"guided", {.method = Method::pvs, .pvs = {.file = baked.file}}},
      {"naive", {.method = Method::pvs, .pvs = {.sampling = PvsSampling::centre, .rays = rays}}}};
  const Result result = Job(options, scene, random_views(scene, cells)).run();
  const auto lost_by = [&](size_t recipe) {
    return static_cast<double>(result.recipes[recipe].items.false_culls +
                               result.recipes[recipe].items.marginal);
  };

  table.add({.name = "pvs, whole bake", .scale = kSeconds, .ours = seconds, .target = 120});
  table.add({"pvs, visible objects lost", kObjects, lost_by(0), lost_by(1), "naive bake", 0.01});
  table.add({"pvs, file", kKilobytes, static_cast<double>(baked.file_bytes),
             static_cast<double>(baked.matrix_bytes), "bit matrix", 0.1});
  table.explain(
      "pvs",
      fmt::format(
          "{} cells. Losses are summed over {} random views that played no part in baking, and "
          "include the "
          "marginal ones. The naive bake has as many rays, {} a cell, from the cells' centres.",
          baked.cells, kViews, rays));
}

const Comparison kBakes{"pvs", compare_bakes};

}  // namespace
}  // namespace cull::bench
