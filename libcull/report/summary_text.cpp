#include "libcull/report/summary_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "libcull/report/explain_command.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string per_view(const Result& result, uint64_t total) {
  const double mean = Counts::share(total, result.views);
  return mean < 100 && mean != std::floor(mean) ? fmt::format("{:.1f}", mean)
                                                : grouped(std::llround(mean));
}

std::string efficiency_text(const Counts& counts) {
  return counts.hidden > 0 ? percent(counts.efficiency()) : "-";
}

std::string verdict_line(const Result& result) {
  const auto failed =
      std::ranges::count_if(result.recipes, [&](const auto& r) { return !result.passes(r); });
  if (result.recipes.size() > 1) {
    if (failed == 0) return fmt::format("PASS  no false cull in {} recipes", result.recipes.size());
    return fmt::format("FAIL  {} of {} recipes", failed, result.recipes.size());
  }
  const RecipeResult& only = result.recipes.front();
  const uint64_t lost = only.items.false_culls;
  return fmt::format("{}  {}: {}, cull rate {}, efficiency {}", failed == 0 ? "PASS" : "FAIL",
                     printable(only.recipe.name),
                     lost == 0 ? "no false cull" : counted(lost, "false cull"),
                     percent(only.items.cull_rate()), efficiency_text(only.items));
}

std::string setting_line(const Result& result, const JobOptions& options) {
  std::string line =
      fmt::format("      {}, {} at {}x{}, near {:.6g}, {} ({})", printable(result.scene),
                  counted(result.frames(), "frame"), result.size.width, result.size.height,
                  result.near, result.backend, result.device);
  for (const std::string& assignment : options.overrides) line += ", " + printable(assignment);
  return line;
}

std::string counts_table(const Result& result, const RecipeResult& recipe) {
  Rows rows{{result.views > static_cast<uint64_t>(result.frames()) ? "a view" : "a frame",
             "in frustum", "visible", "hidden", "drawn", "occluded", "cull rate", "efficiency"}};
  const auto add = [&](const char* unit, const Counts& counts) {
    rows.push_back({unit, per_view(result, counts.in_frustum), per_view(result, counts.visible),
                    per_view(result, counts.hidden), per_view(result, counts.drawn),
                    per_view(result, counts.occluded), percent(counts.cull_rate()),
                    efficiency_text(counts)});
  };
  if (result.by_cluster) add("clusters", recipe.items);
  add("objects", recipe.objects);
  add("triangles", recipe.triangles);
  return aligned_table(rows, "lrrrrrrr");
}

std::string comparison_table(const Result& result) {
  Rows rows{{"", "false", "", "longest", "largest", "efficiency", "by", "", "depth draws", "draw",
             "over-", "texels", "pyramid"},
            {"recipe", "culls", "pops", "(frames)", "(pixels)",
             result.by_cluster ? "by clusters" : "by objects", "triangles", "drawn", "first+second",
             "calls", "draw", "read", "KiB"}};
  for (const RecipeResult& recipe : result.recipes) {
    const bool pops = recipe.pop_count > 0;
    rows.push_back(
        {printable(recipe.recipe.name), grouped(recipe.items.false_culls),
         grouped(recipe.pop_count), pops ? grouped(recipe.longest_pop) : "-",
         pops ? grouped(recipe.worst_pops.front().worst.pixels) : "-",
         efficiency_text(recipe.items), efficiency_text(recipe.triangles),
         per_view(result, recipe.items.drawn),
         per_view(result, recipe.first_draws) + "+" + per_view(result, recipe.second_draws),
         per_view(result, recipe.draw_calls),
         fmt::format("{:.2f}", Counts::share(recipe.work.fragments, result.samples)),
         per_view(result, recipe.work.texels_read), grouped((recipe.pyramid_bytes + 1023) / 1024)});
  }
  return aligned_table(rows, "lrrrrrrrrrrrr") +
         "  From 'drawn' on, figures are for one view of one frame.\n";
}

std::string with_mend(std::string_view meaning, const std::string& mend) {
  return mend.empty() ? std::string(meaning) : fmt::format("{}; set {}", meaning, mend);
}

std::string sighting_text(const Result& result, const Sighting& sighting) {
  std::string text = fmt::format("object {}", sighting.object);
  if (!sighting.name.empty()) text += fmt::format(" '{}'", printable(sighting.name));
  if (result.by_cluster) text += fmt::format(", cluster {}", sighting.cluster);
  text += fmt::format(", frame {}", sighting.frame);
  return sighting.view.empty() ? text : text + fmt::format(", view '{}'", printable(sighting.view));
}

std::string false_culls_text(const Result& result, size_t index, const JobOptions& options,
                             std::string_view program) {
  const RecipeResult& recipe = result.recipes[index];
  std::string text =
      fmt::format("\nFalse culls of {}: {} lost in {}, the longest {}\n",
                  printable(recipe.recipe.name), counted(recipe.false_cull_pixels, "pixel"),
                  counted(recipe.pop_count, "pop"), counted(recipe.longest_pop, "frame"));
  Rows rows;
  for (size_t i = 0; i < kFalseCauses; ++i) {
    const auto cause = static_cast<FalseCause>(i);
    if (recipe.false_causes[i] == 0) continue;
    rows.push_back({grouped(recipe.false_causes[i]), std::string(name_of(cause)),
                    with_mend(meaning_of(cause), mend_for(recipe.recipe, cause))});
  }
  text += aligned_table(rows, "rll");

  const size_t shown =
      std::min<size_t>(recipe.worst_pops.size(), pops_listed(result.recipes.size()));
  for (size_t i = 0; i < shown; ++i) {
    const Pop& pop = recipe.worst_pops[i];
    text += fmt::format("{}  {}: {} lost ({})\n    {}\n", i == 0 ? "\n" : "",
                        sighting_text(result, pop.worst), counted(pop.worst.pixels, "pixel"),
                        name_of(pop.cause), explain_command(program, options, index, pop.worst));
  }
  if (recipe.pop_count > shown) {
    text += fmt::format("  and {} more; --json lists the worst {}, each with its command\n",
                        grouped(recipe.pop_count - shown), RecipeResult::kMostListed);
  }
  return text;
}

std::string ladder_text(const Result& result, const RecipeResult& recipe) {
  Rows rows;
  for (const Rung& rung : recipe.ladder()) {
    std::string advice = with_mend(meaning_of(rung.cause), mend_for(recipe.recipe, rung.cause));
    if (rung.cause == MissedCause::bounds && !result.by_cluster) advice += "; try --unit cluster";
    rows.push_back({grouped(rung.missed_culls), std::string(name_of(rung.cause)),
                    percent(rung.efficiency), advice});
  }
  return fmt::format("\nMissed culls: {}, and the efficiency with each cause won back in turn\n{}",
                     grouped(recipe.items.missed_culls), aligned_table(rows, "rlrl"));
}

std::string notes_text(const Result& result, const RecipeResult& recipe) {
  const std::string name = printable(recipe.recipe.name);
  std::string text;
  if (result.is_inefficient(recipe)) {
    text +=
        fmt::format("{}: efficiency {} is below the minimum of {}.\n", name,
                    percent(recipe.items.efficiency()), percent(result.min_efficiency.value_or(0)));
  }
  if (recipe.culled_nothing_hidden()) {
    text += fmt::format("{} culled nothing hidden{}, so this run says little about it.\n", name,
                        recipe.items.hidden == 0 ? " (nothing in view was hidden)" : "");
  }
  if (recipe.items.dropped > 0) {
    text += fmt::format("{} dropped {} a view by distance or size; those are not judged.\n", name,
                        per_view(result, recipe.items.dropped));
  }
  if (recipe.items.marginal > 0 && result.recipes.size() == 1) {
    const Sighting& largest = recipe.largest_marginals.front();
    text +=
        fmt::format("{} marginal (an edge or a depth tie, not a failure); the largest is {}, {}.\n",
                    grouped(recipe.items.marginal), sighting_text(result, largest),
                    counted(largest.pixels, "pixel"));
  }
  return text;
}

}  // namespace

std::string summary_text(const Result& result, const JobOptions& options,
                         std::string_view program) {
  const bool compares = result.recipes.size() > 1;
  const RecipeResult& first = result.recipes.front();
  std::string text =
      fmt::format("{}\n{}\n\n{}", verdict_line(result), setting_line(result, options),
                  compares ? comparison_table(result) : counts_table(result, first));
  std::string notes;
  for (size_t index = 0; index < result.recipes.size(); ++index) {
    if (result.recipes[index].pop_count > 0)
      text += false_culls_text(result, index, options, program);
    notes += notes_text(result, result.recipes[index]);
  }
  if (!compares && first.items.missed_culls > 0) text += ladder_text(result, first);
  return notes.empty() ? text : text + "\n" + notes;
}

}  // namespace cull
