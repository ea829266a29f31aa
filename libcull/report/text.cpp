#include "libcull/report/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "libcull/io/stored_json.h"

namespace cull {
namespace {

bool is_control(char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F;
}

/// The bytes of a control that starts the text, or 0. That counts UTF-8's C1 and direction
/// controls, and the two characters that XML forbids.
size_t control_length(std::string_view text) {
  const auto starts_within = [&](std::string_view first, std::string_view last) {
    const std::string_view start = text.substr(0, first.size());
    return start >= first && start <= last;
  };
  if (starts_within("\xE2\x80\xAA", "\xE2\x80\xAE") ||
      starts_within("\xE2\x81\xA6", "\xE2\x81\xA9") ||
      starts_within("\xEF\xBF\xBE", "\xEF\xBF\xBF"))
    return 3;
  if (starts_within("\xC2\x80", "\xC2\x9F")) return 2;
  return is_control(text.front()) ? 1 : 0;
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
  for (size_t at = 0, escape_until = 0; at < text.size(); ++at) {
    escape_until = std::max(escape_until, at + control_length(text.substr(at)));
    if (at < escape_until) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[at]));
    } else {
      shown += text[at];
    }
  }
  return shown;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=.,/:@%").contains(letter);
  };
  if (!text.empty() && text.front() != '=' && std::ranges::all_of(text, is_plain))
    return std::string(text);
  // Such bytes would not survive JSON or a page.
  const bool escapes_high_bytes = valid_utf8(printable(text)) != text;
  std::string word = "'";
  for (const char letter : text) {
    if (is_control(letter) || (escapes_high_bytes && (letter & 0x80) != 0)) {
      word += fmt::format(R"('$'\x{:02x}'')", static_cast<unsigned char>(letter));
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
