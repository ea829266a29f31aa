#pragma once

#include "libcull/io/csv_table.h"

namespace cull {

/// Throws InputError if a column that the table ignores holds only yeses and noes, and some of
/// each. It may say which rows were drawn, and to take all as drawn would hide every false cull.
void refuse_unread_outcomes(const CsvTable& table);

}  // namespace cull
