#include "libcull/io/csv_records.h"

#include <algorithm>

namespace cull {

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line = text.substr(0, end - text.begin());
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
  return line;
}

CsvRecords::CsvRecords(std::string_view text, char separator, uint32_t first_line)
    : rest_(text), next_line_(first_line) {
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, size_t{1} << 16);
}

CsvRecords::~CsvRecords() {
  csv_free(&parser_);
}

CsvRecords::Result CsvRecords::next() {
  if (rest_.empty()) return Result::end;
  count_ = 0;
  ended_ = false;
  line_ = next_line_;
  // A quote inside a cell (5" wide) is harmless on one line. Once a cell runs over a line's end,
  // the rules are strict, or a stray quote would swallow the rows up to the next one.
  csv_set_opts(&parser_, CSV_REPALL_NL);
  while (!rest_.empty()) {
    const char* start = rest_.data();
    const std::string_view line = take_line(rest_);
    ++next_line_;
    if (!feed(line)) break;
    const bool in_quotes = parser_.quoted != 0;
    const std::string_view ending(start + line.size(), rest_.data());
    if (!feed(in_quotes && !ending.empty() ? ending.substr(0, 1) : "\n")) break;
    if (too_wide_) return Result::too_wide;
    if (ended_) return Result::record;
    csv_set_opts(&parser_, CSV_REPALL_NL | CSV_STRICT);
    if (ending.size() == 2) feed(ending.substr(1));
  }
  return Result::open_quote;
}

bool CsvRecords::feed(std::string_view bytes) {
  const auto on_cell = [](void* text, size_t size, void* records) {
    auto& self = *static_cast<CsvRecords*>(records);
    self.too_wide_ = self.count_ == kMostCells;
    if (self.too_wide_) return;
    if (self.count_ == self.cells_.size()) self.cells_.emplace_back();
    self.cells_[self.count_++].assign(static_cast<const char*>(text), size);
  };
  const auto on_end = [](int, void* records) { static_cast<CsvRecords*>(records)->ended_ = true; };
  return csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_end, this) == bytes.size();
}

}  // namespace cull
