#include "libcull/report/summary_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "libcull/report/result_json.h"
#include "libcull/report/synopsis/synopsis.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::string figures_table(const Rows& rows) {
  return aligned_table(rows, "l" + std::string(rows.front().size() - 1, 'r'));
}

std::string with_mend(const CauseLine& line) {
  return line.mend.empty() ? line.meaning : fmt::format("{}; set {}", line.meaning, line.mend);
}

std::string baseline_summary(const RecipeSynopsis& recipe, size_t most) {
  std::string text = fmt::format("\nBaseline of {}: {}\n", recipe.name, recipe.baseline);
  const auto add = [&](std::string_view state, const EntryLines& entries) {
    const size_t shown = std::min(entries.lines.size(), most);
    for (size_t i = 0; i < shown; ++i) text += fmt::format("  {:10}{}\n", state, entries.lines[i]);
    if (entries.count > shown) {
      text += fmt::format("  {:10}and {} more; --json lists all\n", state,
                          grouped(entries.count - shown));
    }
  };
  add("accepted", recipe.accepted);
  add("mended", recipe.mended);
  return text;
}

std::string ladder_text(const RecipeSynopsis& recipe) {
  Rows rows;
  for (const CauseLine& rung : recipe.ladder) {
    rows.push_back({grouped(rung.count), rung.cause, percent(rung.efficiency), with_mend(rung)});
  }
  return fmt::format("\nMissed culls: {}, and the efficiency with each cause won back in turn\n{}",
                     grouped(recipe.missed_culls), aligned_table(rows, "rlrl"));
}

}  // namespace

std::string false_culls_text(const RecipeSynopsis& recipe, size_t most) {
  Rows rows;
  for (const CauseLine& line : recipe.false_causes) {
    rows.push_back({grouped(line.count), line.cause, with_mend(line)});
  }
  std::string text = fmt::format("False culls of {}: {}\n{}", recipe.name, recipe.losses,
                                 aligned_table(rows, "rll"));
  const auto shown = std::min<size_t>({recipe.pops.size(), recipe.failing_pops, most});
  for (size_t i = 0; i < shown; ++i) {
    const PopLine& pop = recipe.pops[i];
    text += fmt::format("{}  {}: {} ({}){}\n    {}\n", i == 0 ? "\n" : "", pop.sighting, pop.loss,
                        pop.cause, pop.standing.empty() ? "" : "; " + pop.standing, pop.command);
  }
  if (recipe.failing_pops > shown) {
    text += fmt::format("  and {} more; --json lists the worst {}, each with its command\n",
                        grouped(recipe.failing_pops - shown), RecipeResult::kMostListed);
  }
  return text;
}

std::string summary_text(std::string_view result_json) {
  const Synopsis synopsis = synopsis_of(result_json);
  const bool compares = synopsis.recipes.size() > 1;
  const RecipeSynopsis& first = synopsis.recipes.front();
  std::string text =
      fmt::format("{}  {}\n      {}\n\n{}", synopsis.passed ? "PASS" : "FAIL", synopsis.headline,
                  synopsis.setting, figures_table(compares ? synopsis.comparison : first.counts));
  if (compares) text += fmt::format("  {}\n", synopsis.comparison_note);
  const size_t most = pops_listed(synopsis.recipes.size());
  std::string notes;
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    if (recipe.pop_count > 0) text += "\n" + false_culls_text(recipe, most);
    if (!recipe.baseline.empty()) text += baseline_summary(recipe, most);
    notes += remarks_on(recipe);
  }
  if (!compares && !first.ladder.empty()) text += ladder_text(first);
  if (!compares && !first.marginals.empty()) notes += first.marginals + "\n";
  for (const std::string& note : synopsis.notes) notes += note + "\n";
  return notes.empty() ? text : text + "\n" + notes;
}

std::string summary_text(const Result& result, const JobOptions& options,
                         std::string_view program) {
  return summary_text(result_json(result, options, program));
}

}  // namespace cull
