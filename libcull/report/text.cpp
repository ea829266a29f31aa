#include "libcull/report/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace cull {
namespace {

bool is_control(char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F;
}

size_t width_of(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string grouped(uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string percent(double share) {
  return fmt::format("{:.1f}%", 100 * share);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    if (is_control(letter)) {
      shown += fmt::format("\\x{:02x}", static_cast<int>(letter));
    } else {
      shown += letter;
    }
  }
  return shown;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=.,/:@%").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && text.front() != '=' && std::ranges::all_of(text, is_plain))
    return std::string(text);
  std::string word = "'";
  for (const char letter : text) {
    if (is_control(letter)) {
      word += fmt::format("'$'{}''", printable({&letter, 1}));
    } else {
      word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
  }
  return word + "'";
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows,
                          std::string_view alignments, std::string_view indent) {
  std::vector<size_t> widths(alignments.size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line(indent);
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      line += (alignments[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

}  // namespace cull
