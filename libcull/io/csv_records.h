#pragma once

#include <csv.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cull {

/// Removes the first line from `text` and returns it without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Splits CSV text into records of cells, and knows the line that each starts on.
class CsvRecords {
 public:
  enum class Result { record, end, open_quote, too_wide };
  /// As many as a spreadsheet holds.
  static constexpr size_t kMostCells = 16384;

  CsvRecords(std::string_view text, char separator, uint32_t first_line);
  ~CsvRecords();
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;

  /// Moves to the next record. An empty line is one without cells.
  Result next();

  /// They last until the next record.
  std::span<const std::string_view> cells();
  /// The record's text if it is one line without quotes, and else empty. It costs no splitting.
  [[nodiscard]] std::string_view plain_line() const { return plain_line_; }
  [[nodiscard]] uint32_t line() const { return line_; }
  [[nodiscard]] uint32_t next_line() const { return next_line_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  Result parse_quoted();
  bool feed(std::string_view bytes);

  csv_parser parser_{};
  std::string_view rest_;
  char separator_;
  std::string_view plain_line_;
  std::vector<std::string_view> cells_;
  std::vector<std::string> unquoted_;  ///< Longer than the record, to reuse their memory.
  size_t count_ = 0;
  bool ended_ = false;
  bool too_wide_ = false;
  uint32_t line_ = 0;
  uint32_t next_line_;
};

}  // namespace cull
