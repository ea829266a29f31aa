#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cull {

/// A column that a table may have.
struct CsvColumn {
  std::string name;
  std::vector<std::string> aliases;
  /// What may stand in brackets after the name, the usual spelling first. Empty allows anything.
  std::vector<std::string> units;
  bool numeric = true;
};

/// The line that names a table's columns.
struct CsvHeader {
  char separator = ',';
  uint32_t line = 0;
  size_t body_offset = 0;  ///< Where in the text the next line starts.
  std::vector<std::string> cells;
  /// For each column asked for, its place among the cells.
  std::vector<std::optional<size_t>> places;
};

/// Lower case, and nothing but letters and digits, so that `Eye X` equals `eye_x`.
std::string simplified_name(std::string_view name);

/// Finds the line and the separator that give the most known names. Throws InputError, starting
/// with the line, for no header, a name given twice, a wrong unit, or what looks like a misspelling
/// of a column that is absent.
CsvHeader find_csv_header(std::string_view text, std::span<const CsvColumn> columns);

/// A cell as a message shows it: in quotes, and short.
std::string quoted_cell(std::string_view cell);

}  // namespace cull
