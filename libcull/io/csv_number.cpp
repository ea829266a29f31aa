#include "libcull/io/csv_number.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace cull {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kNarrowNoBreakSpace = "\u202F";
constexpr std::array<std::string_view, 4> kCellSpaces{" ", "\t", kNoBreakSpace,
                                                      kNarrowNoBreakSpace};

bool drop_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits = text.substr(0, end - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || std::isnan(value)) return std::nullopt;
  return value;
}

/// The number if `decimal` is its decimal mark; the other mark can then only group thousands.
std::optional<double> number_with_mark(std::string_view text, char decimal) {
  std::string plain;
  if (drop_prefix(text, "-") || drop_prefix(text, "\u2212")) {
    plain += '-';
  } else {
    drop_prefix(text, "+");
  }
  if (text.starts_with('-')) return std::nullopt;

  const std::string_view leading = take_digits(text);
  plain += leading;
  const std::array<std::string_view, 6> group_marks{
      decimal == '.' ? "," : ".", " ", "'", "\u2019", kNoBreakSpace, kNarrowNoBreakSpace};
  const auto drop_group_mark = [&](std::string_view mark) { return drop_prefix(text, mark); };
  bool grouped = false;
  while (std::ranges::any_of(group_marks, drop_group_mark)) {
    const std::string_view group = take_digits(text);
    if (leading.empty() || leading.size() > 3 || leading[0] == '0' || group.size() != 3) {
      return std::nullopt;
    }
    plain += group;
    grouped = true;
  }
  if (grouped && text.find_first_of("eE") != std::string_view::npos) return std::nullopt;
  if (drop_prefix(text, {&decimal, 1})) plain += '.';
  plain += text;
  return plain_number(plain);
}

bool has_mark(std::string_view cell, char mark) {
  return cell.contains(mark);
}

}  // namespace

std::string_view trim_cell(std::string_view cell) {
  const auto is_visible_ascii = [](char c) { return c > ' ' && c <= '~'; };
  for (size_t before = 0; before != cell.size() && !cell.empty();) {
    if (is_visible_ascii(cell.front()) && is_visible_ascii(cell.back())) break;
    before = cell.size();
    for (const std::string_view space : kCellSpaces) {
      drop_prefix(cell, space);
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

void NumberStyle::learn_from(std::string_view cell) {
  const bool point = has_mark(cell, '.');
  const bool comma = has_mark(cell, ',');
  // Most cells can teach nothing new: a mark that occurs once and is known to be decimal.
  if (!point && !comma) return;
  if (point != comma && (point ? point_ : comma_).decimal &&
      std::ranges::count(cell, point ? '.' : ',') == 1) {
    return;
  }
  const bool by_point = number_with_mark(cell, '.').has_value();
  if (by_point == number_with_mark(cell, ',').has_value()) return;
  if (point) (by_point ? point_.decimal : point_.thousands) = true;
  if (comma) (by_point ? comma_.thousands : comma_.decimal) = true;
}

bool NumberStyle::may_learn_from_line(std::string_view line) const {
  if (cell_separator_ != ',') return true;
  // Only points are left. Once they are known to be decimal, only 1.234.567 is news.
  for (size_t at = line.find('.'); at != std::string_view::npos; at = line.find('.', at + 1)) {
    if (!point_.decimal) return true;
    if (at + 4 < line.size() && line[at + 4] == '.' && !has_mark(line.substr(at, 4), ',')) {
      return true;
    }
  }
  return false;
}

NumberStyle::Reading NumberStyle::read(std::string_view cell) const {
  // Between commas, numbers are English until one shows otherwise.
  const bool english = cell_separator_ == ',' && !comma_.decimal && !point_.thousands;
  if (english) {
    if (const std::optional<double> value = plain_number(cell)) return {value};
  }
  const std::optional<double> by_point = number_with_mark(cell, '.');
  const std::optional<double> by_comma = number_with_mark(cell, ',');
  if (!by_point || !by_comma || *by_point == *by_comma) return {by_point ? by_point : by_comma};

  const bool point = has_mark(cell, '.');
  const Uses& uses = point ? point_ : comma_;
  if (uses.decimal != uses.thousands) return {uses.decimal == point ? by_point : by_comma};
  if (english && (point || point_.decimal)) return {by_point};
  return {.ambiguous = true};
}

}  // namespace cull
