#include "libcull/methods/recipe/names.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace cull {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string plain_name(std::string_view name) {
  const size_t first = name.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  std::string plain(name.substr(first, name.find_last_not_of(" \t") + 1 - first));
  for (char& letter : plain) {
    const auto lower = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    letter = letter == '-' || letter == ' ' ? '_' : lower;
  }
  return plain;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr size_t kLongestCompared = 64;
  const std::string plain = plain_name(name.substr(0, kLongestCompared));
  const std::string last_word = plain.substr(plain.rfind('.') + 1);
  return *std::ranges::min_element(candidates, {}, [&](std::string_view candidate) {
    const std::string known = plain_name(candidate);
    // The right word in the wrong section, or in none, is about as close as one typing slip.
    const size_t by_word = 1 + 2 * edit_distance(last_word, known.substr(known.rfind('.') + 1));
    return std::min(edit_distance(plain, known), by_word);
  });
}

}  // namespace cull
