#include "libcull/io/csv_records.h"

#include <algorithm>

namespace cull {

std::string_view take_line(std::string_view& text) {
  // In windows, or a file with only one kind of ending would be searched to its end for the other.
  constexpr size_t kWindow = 512;
  size_t end = 0;
  for (size_t found = kWindow; found == kWindow; end += found) {
    std::string_view window = text.substr(end, kWindow);
    window = window.substr(0, window.find('\n'));
    found = std::min(window.find('\r'), window.size());
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
  return line;
}

CsvRecords::CsvRecords(std::string_view text, char separator, uint32_t first_line)
    : rest_(text), separator_(separator), next_line_(first_line) {
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, size_t{1} << 16);
}

CsvRecords::~CsvRecords() {
  csv_free(&parser_);
}

CsvRecords::Result CsvRecords::next() {
  if (rest_.empty()) return Result::end;
  line_ = next_line_;
  cells_.clear();
  std::string_view after = rest_;
  plain_line_ = take_line(after);
  if (plain_line_.size() < kMostCells && !plain_line_.contains('"')) {
    rest_ = after;
    ++next_line_;
    return Result::record;
  }
  plain_line_ = {};
  const Result result = parse_quoted();
  cells_.assign(unquoted_.begin(), unquoted_.begin() + static_cast<ptrdiff_t>(count_));
  return result;
}

std::span<const std::string_view> CsvRecords::cells() {
  if (!cells_.empty() || plain_line_.empty()) return cells_;
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  for (size_t start = 0; start <= plain_line_.size();) {
    const size_t end = std::min(plain_line_.find(separator_, start), plain_line_.size());
    std::string_view cell = plain_line_.substr(start, end - start);
    while (!cell.empty() && is_space(cell.front())) cell.remove_prefix(1);
    while (!cell.empty() && is_space(cell.back())) cell.remove_suffix(1);
    cells_.push_back(cell);
    start = end + 1;
  }
  return cells_;
}

CsvRecords::Result CsvRecords::parse_quoted() {
  count_ = 0;
  ended_ = false;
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
    if (self.count_ == self.unquoted_.size()) self.unquoted_.emplace_back();
    self.unquoted_[self.count_++].assign(static_cast<const char*>(text), size);
  };
  const auto on_end = [](int, void* records) { static_cast<CsvRecords*>(records)->ended_ = true; };
  return csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_end, this) == bytes.size();
}

}  // namespace cull
