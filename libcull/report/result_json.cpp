#include "libcull/report/result_json.h"

#include "libcull/analysis/baseline/baseline.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/report/counts_json.h"
#include "libcull/report/explain_command.h"
#include "libcull/report/json_text.h"
#include "libcull/report/synopsis/synopsis.h"

namespace cull {
namespace {

Json sighting_json(const Result& result, const Sighting& sighting) {
  Json json{{"frame", sighting.frame},
            {"view", sighting.view},
            {"object", sighting.object},
            {"name", sighting.name}};
  if (result.by_cluster) json["cluster"] = sighting.cluster;
  json["pixels"] = sighting.pixels;
  return json;
}

void add_causes(const RecipeResult& recipe, Json& json) {
  Json false_causes = Json::object();
  Json mends = Json::object();
  Json meanings = Json::object();
  for (size_t i = 0; i < kFalseCauses; ++i) {
    if (recipe.false_causes[i] == 0) continue;
    const auto cause = static_cast<FalseCause>(i);
    const std::string name(name_of(cause));
    false_causes[name] = recipe.false_causes[i];
    mends[name] = differences(recipe.recipe, mended(recipe.recipe, cause));
    meanings[name] = meaning_of(recipe.recipe, cause);
  }
  Json missed_causes = Json::object();
  Json ladder = Json::array();
  for (const Rung& rung : recipe.ladder()) {
    const std::string name(name_of(rung.cause));
    missed_causes[name] = rung.missed_culls;
    ladder.push_back({{"cause", name},
                      {"meaning", meaning_of(recipe.recipe, rung.cause)},
                      {"missed_culls", rung.missed_culls},
                      {"efficiency", rung.efficiency},
                      {"mend", differences(recipe.recipe, mended(recipe.recipe, rung.cause))}});
  }
  json["false_cull_causes"] = false_causes;
  json["false_cull_mends"] = mends;
  json["false_cull_meanings"] = meanings;
  json["missed_cull_causes"] = missed_causes;
  json["ladder"] = ladder;
}

constexpr std::array<std::string_view, 4> kAcceptanceNames{"accepted", "larger", "longer", "new"};

Json pop_json(const Result& result, const Pop& pop) {
  Json json = sighting_json(result, pop.worst);
  json.update({{"cause", name_of(pop.cause)},
               {"witness", {pop.witness.x, pop.witness.y}},
               {"first_frame", pop.first_frame},
               {"frames", pop.frames}});
  if (!result.baseline) return json;
  json["baseline"] = kAcceptanceNames[static_cast<size_t>(pop.acceptance)];
  if (pop.entry) {
    json["entry"] = Json::parse(entry_text(result.baseline->baseline.entries[*pop.entry]));
  }
  return json;
}

Json recipe_baseline_json(const BaselineFindings& findings, const RecipeResult& recipe) {
  constexpr const char* kStateNames[] = {"accepted", "mended", "unchecked"};
  Json json{{"accepted_false_culls", recipe.accepted_false_culls}};
  for (size_t i = 0; i < kAcceptanceNames.size(); ++i) {
    json["pops"][std::string(kAcceptanceNames[i])] = recipe.pops_by_acceptance[i];
  }
  for (const char* state : kStateNames) json[state] = Json::array();
  const std::string name = valid_utf8(recipe.recipe.name);
  for (size_t i = 0; i < findings.states.size(); ++i) {
    const BaselineEntry& entry = findings.baseline.entries[i];
    if (entry.recipe != name) continue;
    json[kStateNames[static_cast<int>(findings.states[i])]].push_back(
        Json::parse(entry_text(entry)));
  }
  return json;
}

Json timing_json(const RecipeResult& recipe) {
  Json json{{"name", recipe.recipe.name}, {"seconds", recipe.work.seconds}};
  if (const GpuSeconds& gpu = recipe.work.gpu_seconds; gpu.total() > 0) {
    json["gpu_seconds"] = {
        {"upload", gpu.upload}, {"draw", gpu.draw}, {"reduce", gpu.reduce}, {"test", gpu.test}};
  }
  return json;
}

Json recipe_json(const Result& result, size_t index, const JobOptions& options,
                 std::string_view program) {
  const RecipeResult& recipe = result.recipes[index];
  Json json{{"name", recipe.recipe.name}, {"passed", result.passes(recipe)}};
  json.update(counts_json(recipe.items));
  json["false_cull_pixels"] = recipe.false_cull_pixels;
  json["culled_nothing_hidden"] = recipe.culled_nothing_hidden();
  add_causes(recipe, json);
  json["by_object"] = counts_json(recipe.objects);
  json["by_triangle"] = counts_json(recipe.triangles);
  json["static_only"] = counts_json(recipe.statics);
  json["work"] = {{"first_draws", recipe.first_draws},
                  {"second_draws", recipe.second_draws},
                  {"draw_calls", recipe.draw_calls},
                  {"stand_ins", recipe.stand_ins},
                  {"stand_in_triangles", recipe.stand_in_triangles},
                  {"depth_triangles", recipe.work.triangles},
                  {"queries", recipe.work.queries},
                  {"overdraw", Counts::share(recipe.work.fragments, result.samples)},
                  {"texels_read", recipe.work.texels_read},
                  {"pyramid_bytes", recipe.pyramid_bytes}};

  Json worst = Json::array();
  for (const Pop& pop : recipe.worst_pops) {
    worst.push_back(pop_json(result, pop));
    worst.back()["explain"] = explain_command(program, options, index, pop.worst);
  }
  json["pops"] = {{"count", recipe.pop_count},
                  {"longest_frames", recipe.longest_pop},
                  {"largest_pixels", recipe.largest_pop},
                  {"worst", worst}};
  if (result.baseline) json["baseline"] = recipe_baseline_json(*result.baseline, recipe);
  json["largest_marginals"] = Json::array();
  for (const Sighting& marginal : recipe.largest_marginals) {
    json["largest_marginals"].push_back(sighting_json(result, marginal));
  }
  json["settings"] = differences(Recipe(), recipe.recipe);
  return json;
}

}  // namespace

std::string result_json(const Result& result, const JobOptions& options, std::string_view program) {
  Json json{{"format", Result::kFormat},
            {"passed", result.passes()},
            {"scene", result.scene},
            {"frames", result.frames()},
            {"range", {result.range.first, result.range.last}},
            {"views", result.views},
            {"size", {result.size.width, result.size.height}},
            {"msaa", result.msaa},
            {"near", result.near},
            {"unit", result.by_cluster ? "cluster" : "object"},
            {"backend", result.backend},
            {"device", result.device},
            {"truth", options.truth == TruthKind::fast ? "fast" : "full"},
            {"overrides", options.overrides},
            {"warnings", result.warnings}};
  if (options.truth == TruthKind::fast) json["disputes"] = result.disputes;
  if (result.min_efficiency) json["min_efficiency"] = *result.min_efficiency;
  if (result.baseline) {
    json["baseline"] = {{"read", options.baseline},
                        {"written", options.write_baseline},
                        {"notes", result.baseline->notes}};
  }
  for (size_t index = 0; index < result.recipes.size(); ++index) {
    json["recipes"].push_back(recipe_json(result, index, options, program));
  }
  for (const RecipeResult& recipe : result.recipes) json["timing"].push_back(timing_json(recipe));
  return json_text(json);
}

std::string read_result_json(const std::filesystem::path& path) {
  return read_stored_json(path, "result", Result::kFormat,
                          [](JsonField root) { static_cast<void>(synopsis_of(root)); });
}

}  // namespace cull
