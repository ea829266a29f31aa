#include "libcull/report/result_json.h"

#include "libcull/methods/recipe/setting.h"
#include "libcull/report/explain_command.h"
#include "libcull/report/json_text.h"

namespace cull {
namespace {

Json counts_json(const Counts& counts) {
  return {{"in_frustum", counts.in_frustum},
          {"visible", counts.visible},
          {"hidden", counts.hidden},
          {"marginal", counts.marginal},
          {"drawn", counts.drawn},
          {"occluded", counts.occluded},
          {"dropped", counts.dropped},
          {"false_culls", counts.false_culls},
          {"missed_culls", counts.missed_culls},
          {"cull_rate", counts.cull_rate()},
          {"efficiency", counts.efficiency()}};
}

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
  for (size_t i = 0; i < kFalseCauses; ++i) {
    if (recipe.false_causes[i] == 0) continue;
    const std::string name(name_of(static_cast<FalseCause>(i)));
    false_causes[name] = recipe.false_causes[i];
    mends[name] = differences(recipe.recipe, mended(recipe.recipe, static_cast<FalseCause>(i)));
  }
  Json missed_causes = Json::object();
  Json ladder = Json::array();
  for (const Rung& rung : recipe.ladder()) {
    const std::string name(name_of(rung.cause));
    missed_causes[name] = rung.missed_culls;
    ladder.push_back({{"cause", name},
                      {"missed_culls", rung.missed_culls},
                      {"efficiency", rung.efficiency},
                      {"mend", differences(recipe.recipe, mended(recipe.recipe, rung.cause))}});
  }
  json["false_cull_causes"] = false_causes;
  json["false_cull_mends"] = mends;
  json["missed_cull_causes"] = missed_causes;
  json["ladder"] = ladder;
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
  json["work"] = {{"first_draws", recipe.first_draws},
                  {"second_draws", recipe.second_draws},
                  {"draw_calls", recipe.draw_calls},
                  {"overdraw", Counts::share(recipe.work.fragments, result.samples)},
                  {"texels_read", recipe.work.texels_read},
                  {"pyramid_bytes", recipe.pyramid_bytes}};

  Json worst = Json::array();
  for (const Pop& pop : recipe.worst_pops) {
    Json entry = sighting_json(result, pop.worst);
    entry.update({{"cause", name_of(pop.cause)},
                  {"witness", {pop.witness.x, pop.witness.y}},
                  {"first_frame", pop.first_frame},
                  {"frames", pop.frames},
                  {"explain", explain_command(program, options, index, pop.worst)}});
    worst.push_back(entry);
  }
  json["pops"] = {
      {"count", recipe.pop_count},
      {"longest_frames", recipe.longest_pop},
      {"largest_pixels", recipe.worst_pops.empty() ? 0 : recipe.worst_pops.front().worst.pixels},
      {"worst", worst}};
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
            {"near", result.near},
            {"unit", result.by_cluster ? "cluster" : "object"},
            {"backend", result.backend},
            {"device", result.device},
            {"warnings", result.warnings},
            {"recipes", Json::array()}};
  for (size_t index = 0; index < result.recipes.size(); ++index) {
    json["recipes"].push_back(recipe_json(result, index, options, program));
  }
  return json_text(json);
}

}  // namespace cull
