#include "libcull/report/pictures/file_stems.h"

namespace cull::pictures {

const std::string& FileStems::of(const std::string& name) {
  constexpr size_t kLongest = 48;
  std::string& stem = stems_[name];
  if (!stem.empty()) return stem;
  std::string safe = name.empty() ? "_" : name.substr(0, kLongest);
  for (char& letter : safe) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (!is_plain && (letter != '-' || &letter == safe.data())) letter = '_';
  }
  stem = safe;
  for (int copy = 2; !taken_.insert(stem).second; ++copy) stem = safe + "-" + std::to_string(copy);
  return stem;
}

}  // namespace cull::pictures
