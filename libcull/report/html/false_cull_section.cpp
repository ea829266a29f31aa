#include <algorithm>

#include "libcull/report/html/sections.h"
#include "libcull/report/html/widgets.h"
#include "libcull/report/text.h"

namespace cull::html {
namespace {

constexpr size_t kPopsUnfolded = 3;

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
  add(images.restored, "With it drawn, in orange.");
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

void add_pops(Element part, const RecipeSynopsis& recipe, size_t index, const Gallery& gallery,
              size_t most) {
  const size_t listed = std::min(recipe.pops.size(), most);
  Element list = part;
  for (size_t rank = 0; rank < listed; ++rank) {
    const auto images = gallery.find({index, rank});
    if (rank == kPopsUnfolded) {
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

}  // namespace

std::string false_cull_section(const Synopsis& synopsis, const Gallery& gallery, size_t most) {
  Markup markup;
  size_t parts = 0;
  for (size_t index = 0; index < synopsis.recipes.size(); ++index) {
    const RecipeSynopsis& recipe = synopsis.recipes[index];
    if (recipe.pop_count == 0 && recipe.mended.count == 0) continue;
    Element part =
        add_part(markup.root(), synopsis, recipe,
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

}  // namespace cull::html
