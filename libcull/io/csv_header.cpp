#include "libcull/io/csv_header.h"

#include <algorithm>
#include <map>

#include "libcull/io/csv_records.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

/// How far into a file the header may end.
constexpr size_t kHeaderSearchBytes = size_t{1} << 16;

using ColumnsByName = std::map<std::string, size_t>;

bool is_upper_ascii(char c) {
  return c >= 'A' && c <= 'Z';
}

bool is_lower_ascii(char c) {
  return c >= 'a' && c <= 'z';
}

/// `time (s)` or `fov [deg]`, taken apart.
struct Heading {
  std::string_view name;
  std::string unit;
};

Heading split_heading(std::string_view cell) {
  const size_t bracket = std::min(cell.find_first_of("(["), cell.size());
  return {cell.substr(0, bracket), simplified_name(cell.substr(bracket))};
}

/// The whole cell comes first, as the brackets of `view[0][1]` hold no unit.
std::optional<size_t> column_named(std::string_view cell, const ColumnsByName& known) {
  for (const std::string_view name : {cell, split_heading(cell).name}) {
    if (const auto found = known.find(simplified_name(name)); found != known.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

/// One letter added, dropped, changed or swapped with the next. A changed first letter makes
/// another word (year, gear, near) far more often than a slip.
bool is_one_slip_from(std::string_view typed, std::string_view name) {
  const size_t same = std::ranges::mismatch(typed, name).in1 - typed.begin();
  typed.remove_prefix(same);
  name.remove_prefix(same);
  if (typed.empty() || name.empty()) return typed.size() + name.size() <= 1;
  if (typed.substr(1) == name || typed == name.substr(1)) return true;
  if (typed.substr(1) == name.substr(1)) return same > 0;
  return typed.size() > 1 && typed.size() == name.size() && typed[0] == name[1] &&
         typed[1] == name[0] && typed.substr(2) == name.substr(2);
}

/// Whether `name` is the first or last words of the cell, as in `cameraNear` or `near_z`.
bool starts_or_ends_with_words(std::string_view cell, std::string_view name) {
  for (size_t i = 1; i < cell.size(); ++i) {
    const bool between_words = simplified_name(cell.substr(i, 1)).empty() ||
                               (is_lower_ascii(cell[i - 1]) && is_upper_ascii(cell[i]));
    if (between_words &&
        (simplified_name(cell.substr(0, i)) == name || simplified_name(cell.substr(i)) == name)) {
      return true;
    }
  }
  return false;
}

void refuse_lookalike(std::string_view cell, const CsvHeader& header,
                      std::span<const CsvColumn> columns) {
  constexpr size_t kLongestName = 64;
  const std::string_view typed = split_heading(cell).name;
  if (typed.starts_with('_') || typed.size() > kLongestName) return;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (header.places[column]) continue;
    const std::string name = simplified_name(columns[column].name);
    if (is_one_slip_from(simplified_name(typed), name) || starts_or_ends_with_words(typed, name)) {
      throw InputError(
          "line {}: column {} looks like '{}'; name it that, or start its name with _ to have it "
          "ignored",
          header.line, quoted_cell(cell), columns[column].name);
    }
  }
}

void place_columns(CsvHeader& header, std::span<const CsvColumn> columns,
                   const ColumnsByName& known) {
  header.places.resize(columns.size());
  std::vector<std::string_view> extras;
  for (size_t place = 0; place < header.cells.size(); ++place) {
    const std::string& cell = header.cells[place];
    const std::optional<size_t> index = column_named(cell, known);
    if (!index || cell.starts_with('_')) {
      extras.emplace_back(cell);
      continue;
    }
    const CsvColumn& column = columns[*index];
    if (const std::optional<size_t> earlier = header.places[*index]) {
      throw InputError("line {}: columns {} and {} are both '{}'; remove one", header.line,
                       *earlier + 1, place + 1, column.name);
    }
    const std::string unit = split_heading(cell).unit;
    if (!unit.empty() && !column.units.empty() && !std::ranges::contains(column.units, unit)) {
      throw InputError("line {}: column {} must be in {}", header.line, quoted_cell(cell),
                       column.units.front());
    }
    header.places[*index] = place;
  }
  for (const std::string_view cell : extras) refuse_lookalike(cell, header, columns);
}

}  // namespace

std::string simplified_name(std::string_view name) {
  std::string simple;
  for (const char c : name) {
    if (is_upper_ascii(c)) simple += static_cast<char>(c - 'A' + 'a');
    if (is_lower_ascii(c) || (c >= '0' && c <= '9')) simple += c;
  }
  return simple;
}

CsvHeader find_csv_header(std::string_view text, std::span<const CsvColumn> columns) {
  ColumnsByName known;
  for (size_t column = 0; column < columns.size(); ++column) {
    known[simplified_name(columns[column].name)] = column;
    for (const std::string& alias : columns[column].aliases) known[simplified_name(alias)] = column;
  }

  // Each line is parsed alone, so that a stray quote in a title cannot hide the header.
  CsvHeader best;
  ptrdiff_t most_known = 1;
  const std::string_view start = text.substr(0, kHeaderSearchBytes);
  std::string_view rest = start;
  for (uint32_t line = 1; !rest.empty(); ++line) {
    const std::string_view content = take_line(rest);
    for (const char separator : {',', ';', '\t', '|'}) {
      if (!content.contains(separator)) continue;
      CsvRecords records(content, separator, line);
      if (records.next() != CsvRecords::Result::record) continue;
      const std::span<const std::string_view> cells = records.cells();
      const ptrdiff_t count = std::ranges::count_if(
          cells, [&](std::string_view cell) { return column_named(cell, known).has_value(); });
      if (count <= most_known) continue;
      most_known = count;
      best = {separator, line, start.size() - rest.size(),
              std::vector<std::string>(cells.begin(), cells.end())};
    }
  }
  if (best.line == 0) {
    throw InputError(
        "line 1: found no header, which is UTF-8 text that names the columns ('{}' and so on) "
        "between commas, semicolons or tabs",
        columns.front().name);
  }
  place_columns(best, columns, known);
  return best;
}

std::string quoted_cell(std::string_view cell) {
  constexpr size_t kLongestShown = 40;
  std::string shown(cell.substr(0, kLongestShown));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, cell.size() > kLongestShown ? "..." : "");
}

}  // namespace cull
