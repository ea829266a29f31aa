#include "libcull/report/html/sections.h"

#include <algorithm>

#include "libcull/analysis/result.h"
#include "libcull/report/html/element.h"
#include "libcull/report/text.h"

namespace cull::html {
namespace {

void add_badge(Element parent, bool passed) {
  parent.add("span", passed ? "PASS" : "FAIL").styled(passed ? "badge pass" : "badge fail");
}

/// A table that scrolls sideways in a narrow window.
Element add_table(Element parent, const std::string& kind,
                  const std::vector<std::string>& headings) {
  Element table = parent.add("div").styled("scrolls").add("table").styled(kind);
  Element row = table.add("thead").add("tr");
  for (const std::string& heading : headings) row.add("th", heading);
  return table.add("tbody");
}

void add_advice(Element row, const CauseLine& line) {
  row.add("td", line.meaning);
  Element mend = row.add("td");
  if (!line.mend.empty()) mend.add("code", line.mend);
}

/// With several recipes, each has a part that folds.
Element add_part(Element parent, const Digest& digest, const RecipeDigest& recipe,
                 const std::string& summary, bool is_open) {
  if (digest.recipes.size() == 1) {
    parent.add("p", summary);
    return parent;
  }
  Element part = parent.add("details").styled("recipe");
  if (is_open) part.set("open", "");
  Element heading = part.add("summary");
  heading.add("b", recipe.name);
  heading.say(" " + summary);
  return part;
}

void add_pop_images(Element card, const PopImages& images) {
  Element figures = card.add("div").styled("figures");
  const auto add = [&](const std::string& uri, const std::string& caption) {
    Element figure = figures.add("figure");
    figure.add("img").set("src", uri).set("alt", caption);
    figure.add("figcaption", caption);
  };
  add(images.overview, "As the recipe drew it. The close-up is framed in yellow.");
  add(images.close_up,
      fmt::format("Close-up, {:.3g}x: what is lost is magenta.", images.magnification));
  add(images.restored, "As it should be: what was culled is orange.");
}

Element add_pop(Element parent, const PopLine& pop, size_t recipe, size_t rank) {
  Element card = parent.add("article").styled(pop.fails ? "pop" : "pop accepted");
  card.set("id", fmt::format("pop-{}-{}", recipe, rank));
  card.add("h4", fmt::format("{}: {}", pop.sighting, pop.loss));
  Element facts = card.add("p").styled("facts");
  facts.add("span", pop.cause).styled("tag");
  if (!pop.standing.empty()) facts.add("span", pop.standing).styled(pop.fails ? "tag fail" : "tag");
  facts
      .add("span",
           fmt::format("for {} from frame {}", counted(pop.frames, "frame"), pop.first_frame))
      .set("data-recipe", std::to_string(recipe))
      .set("data-frame", std::to_string(pop.frame));
  card.add("pre", pop.command);
  return card;
}

void add_pops(Element part, const RecipeDigest& recipe, size_t index, const Gallery& gallery,
              size_t most) {
  const size_t listed = std::min(recipe.pops.size(), most);
  Element list = part;
  for (size_t rank = 0; rank < listed; ++rank) {
    const auto images = gallery.find({index, rank});
    if (rank == 3) {
      list = part.add("details");
      list.add("summary", fmt::format("The next {}", counted(listed - rank, "pop")));
    }
    const Element card = add_pop(list, recipe.pops[rank], index, rank);
    if (images != gallery.end()) add_pop_images(card, images->second);
  }
  if (recipe.pop_count > listed) {
    part.add("p",
             fmt::format("Not listed here: {}.", counted(recipe.pop_count - listed, "more pop")))
        .styled("faint");
  }
}

void add_entries(Element part, const std::string& title, const EntryLines& entries, size_t most) {
  if (entries.count == 0) return;
  Element folded = part.add("details").styled("entries");
  if (entries.count <= 10) folded.set("open", "");
  folded.add("summary", fmt::format("{} ({})", title, grouped(entries.count)));
  Element list = folded.add("ul");
  const size_t listed = std::min(entries.lines.size(), most);
  for (size_t i = 0; i < listed; ++i) list.add("li", entries.lines[i]);
  if (entries.count > listed)
    list.add("li", fmt::format("and {} more", grouped(entries.count - listed)));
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

std::string verdict_section(const Digest& digest) {
  Markup markup;
  Element verdict =
      markup.root().add("header").styled(digest.passed ? "verdict pass" : "verdict fail");
  Element heading = verdict.add("h1");
  add_badge(heading, digest.passed);
  heading.say(" " + digest.headline);
  verdict.add("p", digest.setting).styled("faint");

  Element findings = verdict.add("ul");
  size_t failures = 0;
  for (const RecipeDigest& recipe : digest.recipes) {
    if (recipe.failing_pops == 0 || recipe.pops.empty() || ++failures > 5) continue;
    const PopLine& worst = recipe.pops.front();
    Element finding = findings.add("li");
    finding.add("b", recipe.name);
    finding.say(fmt::format(" removes what should be seen. The worst is {}, with {}",
                            worst.sighting, worst.loss));
    const auto cause = std::ranges::find(recipe.false_causes, worst.cause, &CauseLine::cause);
    if (cause == recipe.false_causes.end() || cause->meaning.empty()) continue;
    finding.say(fmt::format(": {}.", cause->meaning));
    if (!cause->mend.empty()) finding.say(" To mend it, set ").add("code", cause->mend);
  }
  if (failures > 5)
    findings.add("li", fmt::format("So {} {}.", failures == 6 ? "does" : "do",
                                   counted(failures - 5, "more recipe")));
  for (const RecipeDigest& recipe : digest.recipes) {
    if (!recipe.inefficiency.empty()) findings.add("li", recipe.inefficiency);
    if (!recipe.baseline.empty())
      findings.add("li", fmt::format("Baseline of {}: {}.", recipe.name, recipe.baseline));
  }
  for (const std::string& note : digest.notes) findings.add("li", note);
  for (const std::string& warning : digest.warnings) findings.add("li", "Warning: " + warning);
  return markup.text();
}

std::string comparison_section(const Digest& digest) {
  Markup markup;
  std::vector<std::string> headings;
  for (size_t column = 0; column < digest.comparison[0].size(); ++column) {
    const std::string& upper = digest.comparison[0][column];
    headings.push_back((upper.empty() ? "" : upper + "\n") + digest.comparison[1][column]);
  }
  Element table = add_table(markup.root(), "figures-table", headings);
  for (size_t index = 0; index < digest.recipes.size(); ++index) {
    const std::vector<std::string>& cells = digest.comparison[2 + index];
    Element row = table.add("tr");
    Element name = row.add("td");
    add_badge(name, digest.recipes[index].passed);
    name.say(" " + cells[0]);
    for (size_t column = 1; column < cells.size(); ++column) row.add("td", cells[column]);
  }
  Element notes = markup.root().add("div").styled("faint notes");
  notes.add("p", digest.comparison_note);
  for (const RecipeDigest& recipe : digest.recipes) {
    for (const std::string& note : recipe.notes) {
      if (note != recipe.inefficiency) notes.add("p", note);
    }
  }
  return markup.text();
}

std::string false_cull_section(const Digest& digest, const Gallery& gallery, size_t most) {
  Markup markup;
  size_t parts = 0;
  for (size_t index = 0; index < digest.recipes.size(); ++index) {
    const RecipeDigest& recipe = digest.recipes[index];
    if (recipe.pop_count == 0 && recipe.mended.count == 0) continue;
    Element part =
        add_part(markup.root(), digest, recipe,
                 recipe.pop_count > 0 ? recipe.losses + "." : "No false cull.", ++parts <= 2);
    if (recipe.pop_count > 0) {
      Element table =
          add_table(part, "causes", {"cause", "false culls", "what went wrong", "mend"});
      for (const CauseLine& line : recipe.false_causes) {
        Element row = table.add("tr");
        row.add("td", line.cause);
        row.add("td", grouped(line.count));
        add_advice(row, line);
      }
    }
    add_entries(part, "Mended since the baseline", recipe.mended, most);
    add_entries(part, "Accepted by the baseline", recipe.accepted, most);
    add_pops(part, recipe, index, gallery, most);
  }
  if (parts == 0) markup.root().add("p", "None: nothing that shows was culled.");
  return markup.text();
}

std::string ladder_section(const Digest& digest) {
  Markup markup;
  size_t parts = 0;
  for (const RecipeDigest& recipe : digest.recipes) {
    if (recipe.ladder.empty()) continue;
    const std::string summary =
        fmt::format("{}, at an efficiency of {}.", counted(recipe.missed_culls, "missed cull"),
                    percent(recipe.efficiency));
    Element table =
        add_table(add_part(markup.root(), digest, recipe, summary, ++parts == 1), "causes",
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

std::string counts_section(const Digest& digest) {
  Markup markup;
  for (const RecipeDigest& recipe : digest.recipes) {
    Element part = add_part(markup.root(), digest, recipe, recipe.verdict, false);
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
