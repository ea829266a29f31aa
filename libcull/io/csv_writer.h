#pragma once

#include <string>
#include <string_view>

namespace cull {

/// Appends one cell of text, without a separator, quoted where RFC 4180 needs it. Text that a
/// spreadsheet would run as a formula, such as `=1+1`, gets a leading apostrophe.
void append_csv_text(std::string& row, std::string_view text);

/// The text of a cell without the apostrophe that `append_csv_text` gave it.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace cull
