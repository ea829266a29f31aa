#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "libcull/report/sweep/sweep_report.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::string entry_label(const SweepResult& result, const SweepEntry& entry) {
  std::vector<std::string> words = entry.point.overrides;
  if (result.bases.size() > 1 || words.empty())
    words.insert(words.begin(), entry.point.recipe.name);
  return printable(fmt::format("{}", fmt::join(words, " ")));
}

std::string front_table(const SweepResult& result) {
  const std::vector<SweepCost> costs = costs_in(result);
  std::vector<std::vector<std::string>> rows{{"", "efficiency"}};
  for (const SweepCost cost : costs) rows[0].emplace_back(name_of(cost));
  rows[0].insert(rows[0].end(), {"pops", "settings"});
  for (const size_t index : result.front) {
    const SweepEntry& entry = result.entries[index];
    std::vector<std::string> row{std::to_string(rows.size()),
                                 fmt::format("{:.2f}%", 100 * entry.score.items.efficiency())};
    for (const SweepCost cost : costs)
      row.push_back(grouped(std::llround(result.cost(entry, cost))));
    row.insert(row.end(), {grouped(entry.score.pops), entry_label(result, entry)});
    rows.push_back(std::move(row));
  }
  const bool drops = std::ranges::any_of(
      result.front, [&](size_t index) { return result.entries[index].score.items.dropped > 0; });
  return "\nThe front, with costs for one view:\n" +
         aligned_table(rows, std::string(costs.size() + 3, 'r') + 'l') +
         (drops ? "Some of these drop objects by distance or size, which is not judged.\n" : "");
}

std::string fate_table(const SweepResult& result) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](SweepFate fate, std::string meaning) {
    const auto count = std::ranges::count(result.entries, fate, &SweepEntry::fate);
    if (count > 0) rows.push_back({grouped(count), std::move(meaning)});
  };
  add(SweepFate::front, "on the front");
  add(SweepFate::beaten, "no better than one on the front");
  add(SweepFate::pops, "over the pop budget");
  add(SweepFate::memory, "over the memory budget");
  std::set<std::string> causes;
  for (const SweepEntry& entry : result.entries) {
    causes.insert(entry.proof_failures.begin(), entry.proof_failures.end());
  }
  add(SweepFate::unsafe, fmt::format("within the budgets, but failed by `prove --static`: {}",
                                     fmt::join(causes, ", ")));
  if (result.contradictory > 0) {
    rows.push_back({grouped(result.contradictory),
                    "left out as contradictory: " + printable(result.first_contradiction)});
  }
  return aligned_table(rows, "rl");
}

/// The nearest misses, which say what budget would give a result.
std::string misses_text(const SweepResult& result) {
  const SweepEntry& fewest = *std::ranges::min_element(
      result.entries, {}, [](const SweepEntry& entry) { return entry.score.pops; });
  const SweepEntry& smallest = *std::ranges::min_element(
      result.entries, {}, [](const SweepEntry& entry) { return entry.score.costs[kByteCost]; });
  return fmt::format(
      "\nFAIL: no recipe is both safe and within the budgets. The fewest pops are {}, with {}; the "
      "least memory is {}.\n",
      grouped(fewest.score.pops), entry_label(result, fewest),
      counted(smallest.score.costs[kByteCost], "byte"));
}

std::string best_text(const SweepResult& result, const SweepEntry& best) {
  std::string text = "\nBest: --recipe " + shell_word(result.bases[best.point.base]);
  for (const auto* overrides : {&result.overrides, &best.point.overrides}) {
    for (const std::string& assignment : *overrides) text += " --set " + shell_word(assignment);
  }
  std::vector<std::string> sites;
  sites.reserve(result.proof_sites.size());
  for (const ProofSite& site : result.proof_sites) {
    sites.push_back(fmt::format("{}x{}", site.width, site.height));
    if (site.samples > 1) sites.back() += fmt::format(" with {}x MSAA", site.samples);
  }
  text += fmt::format("\nIt passes `prove --static` at {}", fmt::join(sites, ", "));
  if (result.viewports > sites.size()) text += fmt::format(", of {} viewports", result.viewports);
  text += best.proof_gaps.empty() ? ".\n" : ", with these gaps:\n";
  for (const std::string& gap : best.proof_gaps) text += "  " + gap + '\n';
  if (best.score.items.hidden_occluded == 0) {
    text += "It culled nothing hidden, so it is only the cheapest.\n";
  }
  return text;
}

}  // namespace

std::string sweep_text(const SweepResult& result) {
  std::string text = fmt::format("{} over {} of {}\n", counted(result.entries.size(), "recipe"),
                                 counted(result.views, "view"),
                                 printable(fmt::format("{}", fmt::join(result.scenes, ", ")))) +
                     fate_table(result);
  for (const std::string& warning : result.warnings)
    text += "Warning: " + printable(warning) + '\n';
  if (result.best() == nullptr) return text + misses_text(result);
  return text + front_table(result) + best_text(result, *result.best());
}

}  // namespace cull
