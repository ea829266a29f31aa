// The parts of a synopsis. Each function takes a result's JSON, or one recipe's part of it.
#pragma once

#include "libcull/report/synopsis/synopsis.h"

namespace cull::summing_up {

std::vector<std::string> printable_texts(JsonField list);
/// The same, joined by spaces.
std::string spaced(JsonField list);
std::string sighting_text(JsonField sighting);

/// A sum over frames, which can be past what `count` takes. It is 0 if absent.
uint64_t total_of(JsonField field);
/// A sum as the mean of one view.
std::string per_view(JsonField result, uint64_t total);
/// "-" if nothing was hidden.
std::string efficiency_text(JsonField counts);
bool is_by_cluster(JsonField result);
/// "a frame", or "a view" if frames have several.
std::string each_view(JsonField result);

Rows counts_rows(JsonField result, JsonField recipe);
Rows comparison_rows(JsonField result);

/// `noun` is what a lost sample is called.
void add_false_culls(JsonField recipe, std::string_view noun, RecipeSynopsis& synopsis);
void add_baseline(JsonField baseline, std::string_view noun, RecipeSynopsis& synopsis);

}  // namespace cull::summing_up
