#include "libcull/analysis/verdicts/unread_outcomes.h"

#include <algorithm>
#include <set>

namespace cull {

void refuse_unread_outcomes(const CsvTable& table) {
  const std::set<std::string> outcome_words{"0",        "1",       "true",   "false",   "yes",
                                            "no",       "y",       "n",      "drawn",   "culled",
                                            "occluded", "outside", "hidden", "visible", "dropped",
                                            "rendered", "pass",    "fail",   "passed",  "failed"};
  const CsvHeader& header = table.header();
  for (size_t place = 0; place < header.cells.size(); ++place) {
    if (header.cells[place].starts_with('_') || std::ranges::contains(header.places, place)) {
      continue;
    }
    std::set<std::string> words;
    bool holds_outcomes = true;
    table.for_each_row([&](const CsvTable::Row& row) {
      if (!holds_outcomes || trim_cell(row.cell_at(place)).empty()) return;
      holds_outcomes =
          outcome_words.contains(*words.insert(simplified_name(row.cell_at(place))).first);
    });
    if (!holds_outcomes || words.size() < 2) continue;
    throw InputError(
        "line {}: if column {} says which rows were drawn, name it 'drawn', 'culled' or 'verdict'. "
        "If all were, start its name with _",
        header.line, quoted_cell(header.cells[place]));
  }
}

}  // namespace cull
