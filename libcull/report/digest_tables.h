// The figures of a digest. Each function takes a result's JSON, or one recipe's part of it.
#pragma once

#include "libcull/report/digest.h"

namespace cull {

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

}  // namespace cull
