#include <fmt/format.h>

#include <algorithm>

#include "libcull/io/output_file.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/report/counts_json.h"
#include "libcull/report/json_text.h"
#include "libcull/report/pictures/png.h"
#include "libcull/report/sweep/sweep_report.h"

namespace cull {
namespace {

Json limit_json(std::optional<uint64_t> limit) {
  return limit ? Json(*limit) : Json();
}

Json sweep_entry_json(const SweepResult& result, const SweepEntry& entry) {
  const SweepScore& score = entry.score;
  Json json{{"recipe", result.bases[entry.point.base]},
            {"set", entry.point.overrides},
            {"fate", name_of(entry.fate)}};
  json.update(counts_json(score.items));
  json["false_cull_pixels"] = score.false_cull_pixels;
  json["pops"] = score.pops;
  json["largest_pop_pixels"] = score.largest_pop_pixels;
  for (const SweepCost cost : kSweepCosts) {
    json[std::string(name_of(cost))] = result.cost(entry, cost);
  }
  json["proof_failures"] = entry.proof_failures;
  json["proof_gaps"] = entry.proof_gaps;
  return json;
}

}  // namespace

std::string_view name_of(SweepCost cost) {
  constexpr std::string_view kNames[] = {"texels", "bytes", "triangles", "queries"};
  return kNames[cost];
}

std::vector<SweepCost> costs_in(const SweepResult& result) {
  std::vector<SweepCost> costs;
  for (const SweepCost cost : kSweepCosts) {
    const auto has_it = [&](const SweepEntry& entry) { return entry.score.costs[cost] > 0; };
    if (std::ranges::any_of(result.entries, has_it)) costs.push_back(cost);
  }
  return costs;
}

std::string sweep_json(const SweepResult& result) {
  Json sites = Json::array();
  for (const ProofSite& site : result.proof_sites) {
    sites.push_back({{"size", {site.width, site.height}}, {"msaa", site.samples}});
  }
  Json entries = Json::array();
  for (const SweepEntry& entry : result.entries) entries.push_back(sweep_entry_json(result, entry));
  return json_text({{"format", SweepResult::kFormat},
                    {"scenes", result.scenes},
                    {"views", result.views},
                    {"set", result.overrides},
                    {"max_pops", limit_json(result.budgets.most_pops())},
                    {"max_pop_pixels", limit_json(result.budgets.pop_pixels)},
                    {"max_bytes", limit_json(result.budgets.bytes)},
                    {"proved_at", sites},
                    {"viewports", result.viewports},
                    {"contradictory", result.contradictory},
                    {"warnings", result.warnings},
                    {"best", result.front.empty() ? Json() : Json(result.front.front())},
                    {"front", result.front},
                    {"recipes", entries}});
}

std::string best_recipe_toml(const SweepResult& result) {
  if (result.best() == nullptr) return "";
  Recipe recipe = result.best()->point.recipe;
  recipe.description = fmt::format("The best of a sweep from {}.", recipe.name);
  recipe.name += "-tuned";
  return to_toml(recipe);
}

void write_sweep(const SweepResult& result, const std::filesystem::path& folder) {
  write_file(folder / "sweep.json", sweep_json(result));
  write_file(folder / "front.png", pictures::encode_png(sweep_plot(result)));
  if (result.best() != nullptr) write_file(folder / kBestRecipeFile, best_recipe_toml(result));
}

}  // namespace cull
