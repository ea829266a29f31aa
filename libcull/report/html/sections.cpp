#include "libcull/report/html/sections.h"

#include <algorithm>

#include "libcull/analysis/result.h"
#include "libcull/report/html/widgets.h"
#include "libcull/report/text.h"

namespace cull::html {
namespace {

void add_badge(Element parent, bool passed) {
  parent.add("span", passed ? "PASS" : "FAIL").styled(passed ? "badge pass" : "badge fail");
}

void add_best_recipe(Element findings, const Synopsis& synopsis) {
  const RecipeSynopsis& best = *std::ranges::max_element(
      synopsis.recipes, {},
      [](const auto& recipe) { return recipe.passed ? recipe.efficiency : 0; });
  if (synopsis.recipes.size() == 1 || !best.passed || best.efficiency == 0) return;
  Element finding = findings.add("li");
  finding.add("b", best.name);
  finding.say(fmt::format(" is the most efficient that passes, at {}.", percent(best.efficiency)));
}

void add_failures(Element findings, const Synopsis& synopsis) {
  constexpr size_t kMostNamed = 4;
  size_t failures = 0;
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    if (recipe.failing_pops == 0 || recipe.pops.empty() || ++failures > kMostNamed) continue;
    const PopLine& worst = recipe.pops.front();
    Element finding = findings.add("li");
    finding.add("b", recipe.name);
    finding.say(fmt::format(" removes what should be seen. The worst is {}, with {}",
                            worst.sighting, worst.loss));
    const auto cause = std::ranges::find(recipe.false_causes, worst.cause, &CauseLine::cause);
    if (cause == recipe.false_causes.end()) continue;
    finding.say(fmt::format(": {}.", cause->meaning));
    if (!cause->mend.empty()) finding.say(" To mend it, set ").add("code", cause->mend);
  }
  if (failures > kMostNamed) {
    findings.add("li", fmt::format("And {} with false culls.",
                                   counted(failures - kMostNamed, "more recipe")));
  }
}

void add_span(Element bar, const char* kind, uint64_t part, uint64_t whole) {
  bar.add("i").styled(kind).set("style",
                                fmt::format("width:{:.2f}%", 100 * Counts::share(part, whole)));
}

}  // namespace

std::string title_element(const std::string& text) {
  Markup markup;
  markup.root().add("title", text);
  return markup.text();
}

std::string verdict_section(const Synopsis& synopsis) {
  Markup markup;
  Element verdict =
      markup.root().add("header").styled(synopsis.passed ? "verdict pass" : "verdict fail");
  Element heading = verdict.add("h1");
  add_badge(heading, synopsis.passed);
  heading.say(" " + synopsis.headline);
  verdict.add("p", synopsis.setting).styled("faint");

  Element findings = verdict.add("ul");
  add_best_recipe(findings, synopsis);
  add_failures(findings, synopsis);
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    if (!recipe.inefficiency.empty()) findings.add("li", recipe.inefficiency);
    if (!recipe.caveat.empty()) findings.add("li", recipe.caveat);
    if (!recipe.baseline.empty())
      findings.add("li", fmt::format("Baseline of {}: {}.", recipe.name, recipe.baseline));
  }
  for (const std::string& note : synopsis.notes) findings.add("li", note);
  for (const std::string& warning : synopsis.warnings) findings.add("li", "Warning: " + warning);
  return markup.text();
}

std::string comparison_section(const Synopsis& synopsis) {
  Markup markup;
  std::vector<std::string> headings;
  for (size_t column = 0; column < synopsis.comparison[0].size(); ++column) {
    const std::string& upper = synopsis.comparison[0][column];
    headings.push_back((upper.empty() ? "" : upper + "\n") + synopsis.comparison[1][column]);
  }
  Element table = add_table(markup.root(), "figures-table", headings);
  for (size_t index = 0; index < synopsis.recipes.size(); ++index) {
    const std::vector<std::string>& cells = synopsis.comparison[2 + index];
    Element row = table.add("tr");
    Element name = row.add("td");
    add_badge(name, synopsis.recipes[index].passed);
    name.say(" " + cells[0]);
    for (size_t column = 1; column < cells.size(); ++column) row.add("td", cells[column]);
  }
  Element notes = markup.root().add("div").styled("faint notes");
  notes.add("p", synopsis.comparison_note);
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    for (const std::string& note : recipe.notes) notes.add("p", note);
  }
  return markup.text();
}

std::string ladder_section(const Synopsis& synopsis) {
  Markup markup;
  size_t parts = 0;
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    if (recipe.ladder.empty()) continue;
    const std::string summary =
        fmt::format("{}, at an efficiency of {}.", counted(recipe.missed_culls, "missed cull"),
                    percent(recipe.efficiency));
    Element table =
        add_table(add_part(markup.root(), synopsis, recipe, summary, ++parts == 1), "causes",
                  {"cause", "missed culls", "efficiency if won back", "why it was drawn", "set"});
    uint64_t before = 0;
    for (const CauseLine& rung : recipe.ladder) {
      Element row = table.add("tr");
      row.add("td", rung.cause);
      row.add("td", grouped(rung.count));
      Element cell = row.add("td").styled("rung");
      Element bar = cell.add("span").styled("bar");
      add_span(bar, "held", before, recipe.missed_culls);
      add_span(bar, "won", rung.count, recipe.missed_culls);
      cell.say(percent(rung.efficiency));
      add_advice(row, rung);
      before += rung.count;
    }
  }
  if (parts == 0) markup.root().add("p", "None: nothing hidden was drawn.");
  return markup.text();
}

std::string counts_section(const Synopsis& synopsis) {
  Markup markup;
  for (const RecipeSynopsis& recipe : synopsis.recipes) {
    Element part = add_part(markup.root(), synopsis, recipe, recipe.verdict, false);
    Element table = add_table(part, "figures-table", recipe.counts.front());
    for (size_t index = 1; index < recipe.counts.size(); ++index) {
      Element row = table.add("tr");
      for (const std::string& cell : recipe.counts[index]) row.add("td", cell);
    }
    if (!recipe.marginals.empty()) part.add("p", recipe.marginals);
    if (!recipe.settings.empty())
      part.add("p", "Settings that differ from two-phase: ").add("code", recipe.settings);
  }
  return markup.text();
}

}  // namespace cull::html
