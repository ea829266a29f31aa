// What several sections are made of.
#pragma once

#include "libcull/report/html/element.h"
#include "libcull/report/synopsis/synopsis.h"

namespace cull::html {

/// A table that scrolls sideways in a narrow window.
inline Element add_table(Element parent, const std::string& kind,
                         const std::vector<std::string>& headings) {
  Element table = parent.add("div").styled("scrolls").add("table").styled(kind);
  Element row = table.add("thead").add("tr");
  for (const std::string& heading : headings) row.add("th", heading);
  return table.add("tbody");
}

/// Two cells: the meaning and the mend.
inline void add_advice(Element row, const CauseLine& line) {
  row.add("td", line.meaning);
  Element mend = row.add("td");
  if (!line.mend.empty()) mend.add("code", line.mend);
}

/// With several recipes, each has a part that folds.
inline Element add_part(Element parent, const Synopsis& synopsis, const RecipeSynopsis& recipe,
                        const std::string& summary, bool is_open) {
  if (synopsis.recipes.size() == 1) {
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

}  // namespace cull::html
