#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/io/csv_header.h"
#include "libcull/io/csv_number.h"
#include "libcull/scene/input_limits.h"

namespace cull {

class CsvRecords;

inline constexpr Limit kCsvSizeLimit{uint64_t{1} << 30, "bytes of CSV"};

/// A table as people and spreadsheets save it. A column is known by its index among those asked
/// for. Every InputError starts with the line; the caller adds the file's name.
class CsvTable {
 public:
  /// One row. A cell that is empty, or whose column is absent, has no value.
  class Row {
   public:
    Row(const CsvTable& table, std::span<const std::string_view> cells, uint32_t line, size_t place)
        : table_(&table), cells_(cells), line_(line), place_(place) {}

    [[nodiscard]] uint32_t line() const { return line_; }
    /// Among the rows, from 0.
    [[nodiscard]] size_t place() const { return place_; }
    [[nodiscard]] bool has(size_t column) const { return !trim_cell(cell(column)).empty(); }
    [[nodiscard]] std::string_view text(size_t column) const;
    /// By its place in the header, so also of a column that was not asked for.
    [[nodiscard]] std::string_view cell_at(size_t place) const {
      return place < cells_.size() ? cells_[place] : std::string_view();
    }
    /// Infinite for `inf`, never NaN.
    [[nodiscard]] std::optional<double> number(size_t column) const;
    /// A whole number from 0.
    [[nodiscard]] std::optional<uint32_t> index(size_t column) const;
    /// 1 or 0, true or false, yes or no.
    [[nodiscard]] std::optional<bool> flag(size_t column) const;
    /// Which of the lower-case words the cell holds.
    [[nodiscard]] std::optional<size_t> choice(size_t column,
                                               std::initializer_list<std::string_view> words) const;

   private:
    [[nodiscard]] std::string_view cell(size_t column) const;
    [[noreturn]] void refuse(size_t column, std::string_view reason) const;

    const CsvTable* table_;
    std::span<const std::string_view> cells_;
    uint32_t line_;
    size_t place_;
  };

  /// The text and the columns must outlive the table.
  CsvTable(std::string_view text, std::span<const CsvColumn> columns, const Limit& row_limit);

  [[nodiscard]] bool has(size_t column) const { return header_.places[column].has_value(); }
  [[nodiscard]] const CsvHeader& header() const { return header_; }
  [[nodiscard]] uint32_t header_line() const { return header_.line; }
  [[nodiscard]] size_t row_count() const { return row_count_; }

  /// Skips empty rows, comments and repeats of the header. An InputError from `visit` gets the
  /// row's line put before it.
  void for_each_row(const std::function<void(const Row&)>& visit) const;
  /// The same from several threads. The error passed on is the first in the file.
  void for_each_row_in_parallel(const std::function<void(const Row&)>& visit) const;

 private:
  /// A run of whole rows.
  struct Part {
    std::string_view text;
    uint32_t first_line;
    size_t first_row;
  };

  template <class Visit>
  void for_each_record(const Part& part, const Visit& visit) const;
  void visit_rows(const Part& part, const std::function<void(const Row&)>& visit) const;
  [[nodiscard]] bool holds_data(CsvRecords& records) const;

  std::span<const CsvColumn> columns_;
  CsvHeader header_;
  std::vector<Part> parts_;
  NumberStyle numbers_{','};
  size_t row_count_ = 0;
};

/// The whole of a file or a pipe, within `kCsvSizeLimit`.
std::string read_csv_text(const std::filesystem::path& file);

}  // namespace cull
