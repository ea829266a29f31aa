#include "libcull/io/csv_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <system_error>

#include "libcull/io/csv_records.h"
#include "libcull/io/csv_writer.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/parallel_jobs.h"

namespace cull {
namespace {

bool is_blank_cell(std::string_view cell) {
  return trim_cell(cell).empty();
}

/// Such as #N/A, #DIV/0! or #NAME?, which is no comment.
bool is_spreadsheet_error(std::string_view cell) {
  return cell == "#N/A" || (!cell.contains(' ') && (cell.ends_with('!') || cell.ends_with('?')));
}

}  // namespace

template <class Visit>
void CsvTable::for_each_record(const Part& part, const Visit& visit) const {
  using Result = CsvRecords::Result;
  CsvRecords records(part.text, header_.separator, part.first_line);
  const auto place = [&] { return fmt::format("line {}", records.line()); };
  naming_errors(place, [&] {
    for (Result result; (result = records.next()) != Result::end;) {
      if (result == Result::open_quote) throw InputError("a quote opens here and is not closed");
      if (result == Result::too_wide) {
        throw InputError("the row is past the limit of {} cells", CsvRecords::kMostCells);
      }
      if (holds_data(records)) visit(records);
    }
  });
}

CsvTable::CsvTable(std::string_view text, std::span<const CsvColumn> columns,
                   const Limit& row_limit)
    : columns_(columns) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  header_ = find_csv_header(text, columns);
  numbers_ = NumberStyle(header_.separator);

  std::vector<size_t> numeric_columns;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (has(column) && columns[column].numeric) numeric_columns.push_back(column);
  }
  const Part body{text.substr(header_.body_offset), header_.line + 1, 0};
  parts_ = {body};
  for_each_record(body, [&](CsvRecords& records) {
    row_limit.check(++row_count_);
    if (records.plain_line().empty() || numbers_.may_learn_from_line(records.plain_line())) {
      const Row row(*this, records.cells(), records.line(), row_count_ - 1);
      for (const size_t column : numeric_columns) numbers_.learn_from(trim_cell(row.text(column)));
    }
    constexpr size_t kRowsAPart = 1 << 13;
    if (row_count_ % kRowsAPart != 0) return;
    parts_.back().text.remove_suffix(records.rest().size());
    parts_.push_back({records.rest(), records.next_line(), row_count_});
  });
}

bool CsvTable::holds_data(CsvRecords& records) const {
  // Most rows show it by their start, and need not be split.
  const std::string_view line = records.plain_line();
  if (!line.empty() && line.front() > '#' && line.front() <= 'z' &&
      line.front() != header_.separator && !line.starts_with(header_.cells.front())) {
    return true;
  }
  const std::span<const std::string_view> cells = records.cells();
  if (std::ranges::all_of(cells, is_blank_cell)) return false;
  if (std::ranges::equal(cells, header_.cells)) return false;
  // With numbers beside it, a # is a name or a spreadsheet's error, not a comment. What has been
  // learnt since must not change the answer, or the rows would not be those counted.
  const auto is_number = [&](std::string_view cell) {
    const NumberStyle::Reading reading = NumberStyle(header_.separator).read(trim_cell(cell));
    return reading.value || reading.ambiguous;
  };
  return !cells.front().starts_with('#') ||
         (cells.size() > 1 && is_spreadsheet_error(cells.front())) ||
         std::ranges::any_of(cells, is_number);
}

void CsvTable::visit_rows(const Part& part, const std::function<void(const Row&)>& visit) const {
  // Empty cells that end the header name nothing, so they leave no room for a split number.
  size_t width = header_.cells.size();
  while (is_blank_cell(header_.cells[width - 1])) --width;

  size_t place = part.first_row;
  for_each_record(part, [&](CsvRecords& records) {
    const std::span<const std::string_view> cells = records.cells();
    if (!std::ranges::all_of(cells.subspan(std::min(width, cells.size())), is_blank_cell)) {
      throw InputError(
          "the row has {} cells and the header names {}; name every column, and put quotes "
          "around a cell that holds a '{}'",
          cells.size(), width, header_.separator);
    }
    visit(Row(*this, cells, records.line(), place++));
  });
}

void CsvTable::for_each_row(const std::function<void(const Row&)>& visit) const {
  for (const Part& part : parts_) visit_rows(part, visit);
}

void CsvTable::for_each_row_in_parallel(const std::function<void(const Row&)>& visit) const {
  parallel_jobs(parts_.size(), [&](size_t part) { visit_rows(parts_[part], visit); });
}

std::string_view CsvTable::Row::cell(size_t column) const {
  return cell_at(table_->header_.places[column].value_or(cells_.size()));
}

void CsvTable::Row::refuse(size_t column, std::string_view reason) const {
  throw InputError("{} is {}, {}", table_->columns_[column].name, quoted_cell(cell(column)),
                   reason);
}

std::string_view CsvTable::Row::text(size_t column) const {
  return without_formula_guard(cell(column));
}

std::optional<double> CsvTable::Row::number(size_t column) const {
  const std::string_view digits = trim_cell(text(column));
  if (digits.empty()) return std::nullopt;
  const NumberStyle::Reading reading = table_->numbers_.read(digits);
  if (reading.ambiguous) {
    refuse(column,
           "which may hold decimals or thousands; remove the separator if thousands, or add a 0 "
           "if decimals");
  }
  if (!reading.value) refuse(column, "which is not a number");
  return reading.value;
}

std::optional<uint32_t> CsvTable::Row::index(size_t column) const {
  const std::optional<double> value = number(column);
  if (!value) return std::nullopt;
  if (!(*value >= 0 && *value <= UINT32_MAX) || *value != std::floor(*value)) {
    refuse(column, "but must be a whole number from 0");
  }
  return static_cast<uint32_t>(*value);
}

std::optional<bool> CsvTable::Row::flag(size_t column) const {
  if (const std::string_view digit = cell(column); digit == "0" || digit == "1")
    return digit == "1";
  if (!has(column)) return std::nullopt;
  const std::string word = simplified_name(cell(column));
  if (word == "true" || word == "yes" || word == "y") return true;
  if (word == "false" || word == "no" || word == "n") return false;
  const std::optional<double> value = table_->numbers_.read(trim_cell(cell(column))).value;
  if (value != 0.0 && value != 1.0) refuse(column, "but must be 1, 0, true or false");
  return value == 1.0;
}

std::optional<size_t> CsvTable::Row::choice(size_t column,
                                            std::initializer_list<std::string_view> words) const {
  if (!has(column)) return std::nullopt;
  const auto* found = std::ranges::find(words, simplified_name(cell(column)));
  if (found == words.end()) refuse(column, fmt::format("but must be {}", fmt::join(words, " or ")));
  return found - words.begin();
}

std::string read_csv_text(const std::filesystem::path& file) {
  std::string text;
  std::error_code not_regular;
  if (const uintmax_t size = std::filesystem::file_size(file, not_regular); !not_regular) {
    kCsvSizeLimit.check(size);
    text.reserve(size);
  }
  std::ifstream stream(file, std::ios::binary);
  std::array<char, size_t{1} << 16> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    kCsvSizeLimit.check(text.size() + stream.gcount());
    text.append(block.data(), stream.gcount());
  }
  if (!stream.eof()) throw InputError("cannot be read: {}", std::generic_category().message(errno));
  return text;
}

}  // namespace cull
