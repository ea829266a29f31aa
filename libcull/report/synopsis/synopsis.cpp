#include "libcull/report/synopsis/synopsis.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/report/labels.h"
#include "libcull/report/synopsis/parts.h"
#include "libcull/report/text.h"

namespace cull::summing_up {

std::vector<std::string> printable_texts(JsonField list) {
  std::vector<std::string> texts;
  for (const JsonField text : list.items()) texts.push_back(printable(text.text()));
  return texts;
}

std::string spaced(JsonField list) {
  return fmt::format("{}", fmt::join(printable_texts(list), " "));
}

namespace {

void add_ladder(JsonField result, JsonField recipe, RecipeSynopsis& synopsis) {
  synopsis.missed_culls = total_of(recipe["missed_culls"]);
  for (const JsonField rung : recipe["ladder"].items()) {
    CauseLine line{printable(rung["cause"].text()), total_of(rung["missed_culls"]),
                   printable(rung["meaning"].text()), spaced(rung["mend"]),
                   rung["efficiency"].number()};
    // The first results were stored without meanings.
    for (size_t index = 0; index < kMissedCauses && line.meaning.empty(); ++index) {
      const auto cause = static_cast<MissedCause>(index);
      if (line.cause == name_of(cause)) line.meaning = meaning_of(cause);
    }
    if (line.cause == name_of(MissedCause::bounds) && !is_by_cluster(result)) {
      line.meaning += "; try --unit cluster";
    }
    synopsis.ladder.push_back(std::move(line));
  }
}

void add_notes(JsonField result, size_t index, std::string_view noun, RecipeSynopsis& synopsis) {
  const JsonField recipe = result["recipes"].at(index);
  const bool hides_any = total_of(recipe["hidden"]) > 0;
  if (const double least = result["min_efficiency"].number();
      hides_any && synopsis.efficiency < least) {
    synopsis.inefficiency =
        fmt::format("{}: efficiency {} is below the minimum of {}.", synopsis.name,
                    percent(synopsis.efficiency), percent(least));
  }
  if (recipe["culled_nothing_hidden"].flag()) {
    synopsis.caveat = fmt::format(
        "{} culled nothing hidden{}{}.", synopsis.name,
        hides_any ? "" : " (nothing in view was hidden)",
        total_of(recipe["false_culls"]) > 0 ? "" : ", so this run says little about it");
  }
  if (const uint64_t dropped = total_of(recipe["dropped"]); dropped > 0) {
    synopsis.notes.push_back(
        fmt::format("{} dropped {} a view by distance or size; those are not judged.",
                    synopsis.name, per_view(result, dropped)));
  }
  if (const JsonField gpu =
          result["timing"] ? result["timing"].at(index)["gpu_seconds"] : JsonField()) {
    std::vector<std::string> passes;
    for (const char* pass : {"upload", "draw", "reduce", "test"}) {
      passes.push_back(
          fmt::format("{} {:.3f}", pass, 1000 * gpu[pass].number() / result["views"].number(1)));
    }
    synopsis.notes.push_back(fmt::format("{} on the device, in ms {}: {}.", synopsis.name,
                                         each_view(result), fmt::join(passes, ", ")));
  }
  if (recipe["largest_marginals"].size() > 0) {
    const JsonField largest = recipe["largest_marginals"].at(0);
    synopsis.marginals =
        fmt::format("{} marginal (an edge or a depth tie, not a failure); the largest is {}, {}.",
                    grouped(total_of(recipe["marginal"])), sighting_text(largest),
                    counted(largest["pixels"].count(), noun));
  }
}

std::string false_cull_verdict(JsonField recipe) {
  const uint64_t all = total_of(recipe["false_culls"]);
  const uint64_t accepted = total_of(recipe["baseline"]["accepted_false_culls"]);
  if (all == 0) return "no false cull";
  if (!recipe["baseline"]) return counted(all, "false cull");
  if (accepted == all) return counted(all, "accepted false cull");
  return counted(all - accepted, "false cull") + " beyond the baseline";
}

RecipeSynopsis recipe_synopsis(JsonField result, size_t index, std::string_view noun) {
  const JsonField recipe = result["recipes"].at(index);
  RecipeSynopsis synopsis{
      .name = shortened(recipe.required("name").text()),
      .passed = recipe.required("passed").flag(),
      .verdict =
          fmt::format("{}, cull rate {}, efficiency {}", false_cull_verdict(recipe),
                      percent(recipe.required("cull_rate").number()), efficiency_text(recipe)),
      .settings = spaced(recipe["settings"]),
      .efficiency = recipe["efficiency"].number(),
      .counts = counts_rows(result, recipe)};
  add_false_culls(recipe, noun, synopsis);
  add_baseline(recipe["baseline"], noun, synopsis);
  add_ladder(result, recipe, synopsis);
  add_notes(result, index, noun, synopsis);
  return synopsis;
}

std::string headline_of(const std::vector<RecipeSynopsis>& recipes) {
  if (recipes.size() == 1) return fmt::format("{}: {}", recipes[0].name, recipes[0].verdict);
  const auto failed = std::ranges::count(recipes, false, &RecipeSynopsis::passed);
  if (failed > 0) return fmt::format("{} of {} recipes", failed, recipes.size());
  const bool pops = std::ranges::any_of(recipes, [](const auto& r) { return r.pop_count > 0; });
  return fmt::format("no false cull{} in {} recipes", pops ? " beyond the baseline" : "",
                     recipes.size());
}

std::string setting_of(JsonField result) {
  const JsonField size = result.required("size");
  std::string line = fmt::format("{}, {} at {}x{}", printable(result["scene"].text()),
                                 counted(result.required("frames").count(), "frame"),
                                 size.at(0).count(), size.at(1).count());
  if (result["msaa"].count() > 1) line += fmt::format(", {}x MSAA", result["msaa"].count());
  line += fmt::format(", near {:.6g}, {} ({})", result["near"].number(),
                      printable(result["backend"].text()), printable(result["device"].text()));
  if (result["truth"].text() == "fast") line += ", fast truth";
  for (const std::string& assignment : printable_texts(result["overrides"]))
    line += ", " + assignment;
  if (const std::string_view file = result["baseline"]["read"].text(); !file.empty()) {
    line += ", baseline " + printable(file);
  }
  return line;
}

}  // namespace
}  // namespace cull::summing_up

namespace cull {

std::string remarks_on(const RecipeSynopsis& recipe) {
  std::vector<std::string> lines{recipe.inefficiency, recipe.caveat};
  lines.insert(lines.end(), recipe.notes.begin(), recipe.notes.end());
  std::string text;
  for (const std::string& line : lines) text += line.empty() ? "" : line + "\n";
  return text;
}

Synopsis synopsis_of(JsonField result) {
  using namespace summing_up;
  if (result["recipes"].size() == 0) throw InputError("this is no result of a run");
  Synopsis synopsis{.passed = result.required("passed").flag(),
                    .scene = shortened(result["scene"].text()),
                    .setting = setting_of(result),
                    .sample_noun = std::string(sample_noun(result["msaa"].count())),
                    .item_noun = is_by_cluster(result) ? "cluster" : "object",
                    .has_min_efficiency = static_cast<bool>(result["min_efficiency"]),
                    .notes = printable_texts(result["baseline"]["notes"]),
                    .warnings = printable_texts(result["warnings"]),
                    .comparison = comparison_rows(result),
                    .comparison_note = fmt::format(
                        "From 'draws' on, figures are for {}. The time is that of the replay.",
                        each_view(result))};
  if (const std::string_view file = result["baseline"]["written"].text(); !file.empty()) {
    synopsis.notes.push_back(
        fmt::format("The baseline {} now accepts every false cull of this run.", printable(file)));
  }
  for (size_t index = 0; index < result["recipes"].size(); ++index) {
    synopsis.recipes.push_back(recipe_synopsis(result, index, synopsis.sample_noun));
  }
  synopsis.headline = headline_of(synopsis.recipes);
  return synopsis;
}

Synopsis synopsis_of(std::string_view result_json) {
  Synopsis synopsis;
  parse_stored_json(result_json, "result", Result::kFormat,
                    [&](JsonField root) { synopsis = synopsis_of(root); });
  return synopsis;
}

}  // namespace cull
