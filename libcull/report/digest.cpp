#include "libcull/report/digest.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/report/digest_tables.h"
#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::vector<std::string> printable_texts(JsonField list) {
  std::vector<std::string> texts;
  for (const JsonField text : list.items()) texts.push_back(printable(text.text()));
  return texts;
}

std::string spaced(JsonField list) {
  return fmt::format("{}", fmt::join(printable_texts(list), " "));
}

std::string in_view(JsonField placed) {
  const std::string_view view = placed["view"].text();
  return view.empty() ? "" : fmt::format(", view '{}'", shortened(view));
}

std::string sighting_text(JsonField sighting) {
  std::string text = object_text(sighting["object"].count(), sighting["name"].text());
  if (sighting["cluster"]) text += fmt::format(", cluster {}", sighting["cluster"].count());
  return text + fmt::format(", frame {}{}", sighting["frame"].count(), in_view(sighting));
}

/// How much a baseline's entry accepts, and when.
std::string extent_text(JsonField entry, std::string_view noun) {
  const Eigen::Vector2d time = entry["time"].numbers<2>({0, 0});
  const std::string most = counted(entry["pixels"].count(), noun);
  if (time[0] == time[1]) return fmt::format("{} at {} s", most, time[0]);
  const JsonField total = entry["total_pixels"];
  return fmt::format("up to {}{} from {} to {} s", most,
                     total ? fmt::format(", {} in all,", grouped(total.count())) : "", time[0],
                     time[1]);
}

EntryLines entry_lines(JsonField list, std::string_view noun) {
  std::vector<JsonField> entries = list.items();
  std::ranges::stable_sort(entries, std::greater(),
                           [](JsonField e) { return e["pixels"].count(); });
  entries.resize(std::min(entries.size(), RecipeResult::kMostListed));
  EntryLines lines{list.size()};
  for (const JsonField entry : entries) {
    const std::string_view name = entry["object"].text();
    std::string who = name.empty() ? "an unnamed object" : fmt::format("'{}'", shortened(name));
    if (entry["at"]) {
      const Eigen::Vector3d at = entry["at"].numbers<3>({0, 0, 0});
      who += fmt::format(" at {:g} {:g} {:g}", at.x(), at.y(), at.z());
    }
    lines.lines.push_back(fmt::format("{}{}: {} ({})", who, in_view(entry),
                                      extent_text(entry, noun), printable(entry["cause"].text())));
  }
  return lines;
}

PopLine pop_line(JsonField pop, std::string_view noun) {
  std::string standing = printable(pop["baseline"].text());
  const bool fails = standing != "accepted";
  if (fails && pop["entry"]) standing += " than the accepted " + extent_text(pop["entry"], noun);
  return {sighting_text(pop),
          counted(pop["pixels"].count(), noun) + " lost",
          printable(pop["cause"].text()),
          standing,
          printable(pop["explain"].text()),
          fails,
          pop["frame"].count(),
          pop["first_frame"].count(),
          pop["frames"].count()};
}

void add_false_culls(JsonField recipe, std::string_view noun, RecipeDigest& digest) {
  const JsonField pops = recipe["pops"];
  digest.pop_count = total_of(pops["count"]);
  digest.failing_pops = digest.pop_count - total_of(recipe["baseline"]["pops"]["accepted"]);
  digest.losses = fmt::format(
      "{} lost in {}, the longest {}", counted(total_of(recipe["false_cull_pixels"]), noun),
      counted(digest.pop_count, "pop"), counted(pops["longest_frames"].count(), "frame"));
  for (size_t index = 0; index < kFalseCauses; ++index) {
    const std::string_view cause = name_of(static_cast<FalseCause>(index));
    if (const JsonField count = recipe["false_cull_causes"][cause]) {
      digest.false_causes.push_back({std::string(cause), total_of(count),
                                     printable(recipe["false_cull_meanings"][cause].text()),
                                     spaced(recipe["false_cull_mends"][cause])});
    }
  }
  for (const JsonField pop : pops["worst"].items()) digest.pops.push_back(pop_line(pop, noun));
}

void add_baseline(JsonField baseline, std::string_view noun, RecipeDigest& digest) {
  digest.accepted = entry_lines(baseline["accepted"], noun);
  digest.mended = entry_lines(baseline["mended"], noun);
  std::vector<std::string> parts;
  for (const std::string_view kind : {"new", "larger", "longer", "accepted"}) {
    const uint64_t count = total_of(baseline["pops"][kind]);
    if (count > 0) parts.push_back(counted(count, fmt::format("{} pop", kind)));
  }
  if (digest.mended.count > 0) parts.push_back(grouped(digest.mended.count) + " mended");
  if (const size_t unchecked = baseline["unchecked"].size(); unchecked > 0) {
    parts.push_back(grouped(unchecked) + " outside what was judged");
  }
  digest.baseline = fmt::format("{}", fmt::join(parts, ", "));
}

void add_ladder(JsonField result, JsonField recipe, RecipeDigest& digest) {
  digest.missed_culls = total_of(recipe["missed_culls"]);
  for (const JsonField rung : recipe["ladder"].items()) {
    CauseLine line{printable(rung["cause"].text()), total_of(rung["missed_culls"]),
                   printable(rung["meaning"].text()), spaced(rung["mend"]),
                   rung["efficiency"].number()};
    if (line.cause == name_of(MissedCause::bounds) && !is_by_cluster(result)) {
      line.meaning += "; try --unit cluster";
    }
    digest.ladder.push_back(std::move(line));
  }
}

void add_notes(JsonField result, size_t index, std::string_view noun, RecipeDigest& digest) {
  const JsonField recipe = result["recipes"].at(index);
  const bool hides_any = total_of(recipe["hidden"]) > 0;
  if (const double least = result["min_efficiency"].number();
      hides_any && digest.efficiency < least) {
    digest.inefficiency = fmt::format("{}: efficiency {} is below the minimum of {}.", digest.name,
                                      percent(digest.efficiency), percent(least));
    digest.notes.push_back(digest.inefficiency);
  }
  if (recipe["culled_nothing_hidden"].flag()) {
    digest.notes.push_back(
        fmt::format("{} culled nothing hidden{}, so this run says little about it.", digest.name,
                    hides_any ? "" : " (nothing in view was hidden)"));
  }
  if (const uint64_t dropped = total_of(recipe["dropped"]); dropped > 0) {
    digest.notes.push_back(
        fmt::format("{} dropped {} a view by distance or size; those are not judged.", digest.name,
                    per_view(result, dropped)));
  }
  if (const JsonField gpu =
          result["timing"] ? result["timing"].at(index)["gpu_seconds"] : JsonField()) {
    std::vector<std::string> passes;
    for (const char* pass : {"upload", "draw", "reduce", "test"}) {
      passes.push_back(
          fmt::format("{} {:.3f}", pass, 1000 * gpu[pass].number() / result["views"].number(1)));
    }
    digest.notes.push_back(fmt::format("{} on the device, in ms {}: {}.", digest.name,
                                       each_view(result), fmt::join(passes, ", ")));
  }
  if (recipe["largest_marginals"].size() > 0) {
    const JsonField largest = recipe["largest_marginals"].at(0);
    digest.marginals =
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

RecipeDigest recipe_digest(JsonField result, size_t index, std::string_view noun) {
  const JsonField recipe = result["recipes"].at(index);
  RecipeDigest digest{.name = shortened(recipe.required("name").text()),
                      .passed = recipe.required("passed").flag(),
                      .verdict = fmt::format(
                          "{}, cull rate {}, efficiency {}", false_cull_verdict(recipe),
                          percent(recipe.required("cull_rate").number()), efficiency_text(recipe)),
                      .settings = spaced(recipe["settings"]),
                      .efficiency = recipe["efficiency"].number(),
                      .counts = counts_rows(result, recipe)};
  add_false_culls(recipe, noun, digest);
  add_baseline(recipe["baseline"], noun, digest);
  add_ladder(result, recipe, digest);
  add_notes(result, index, noun, digest);
  return digest;
}

std::string headline_of(const std::vector<RecipeDigest>& recipes) {
  if (recipes.size() == 1) return fmt::format("{}: {}", recipes[0].name, recipes[0].verdict);
  const auto failed = std::ranges::count(recipes, false, &RecipeDigest::passed);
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

Digest digest_of(JsonField result) {
  if (result["recipes"].size() == 0) throw InputError("this is no result of a run");
  Digest digest{.passed = result.required("passed").flag(),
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
    digest.notes.push_back(
        fmt::format("The baseline {} now accepts every false cull of this run.", printable(file)));
  }
  for (size_t index = 0; index < result["recipes"].size(); ++index) {
    digest.recipes.push_back(recipe_digest(result, index, digest.sample_noun));
  }
  digest.headline = headline_of(digest.recipes);
  return digest;
}

Digest digest_of(std::string_view result_json) {
  Digest digest;
  parse_stored_json(result_json, "result", Result::kFormat,
                    [&](JsonField root) { digest = digest_of(root); });
  return digest;
}

}  // namespace cull
