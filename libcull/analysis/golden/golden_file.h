#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "libcull/analysis/golden/snapshot.h"

namespace cull {

inline constexpr int kGoldenFormat = 1;

/// A golden file is this and then a record for each snapshot.
std::string golden_heading();
std::string golden_record(const Snapshot& snapshot);

/// None unless the file starts as a golden does.
std::optional<int64_t> golden_format_of(const std::filesystem::path& file);

/// Both throw InputError for a file that is damaged, or of another format.
class GoldenReader {
 public:
  explicit GoldenReader(std::filesystem::path file);
  /// None at the end.
  std::optional<Snapshot> next();

 private:
  std::filesystem::path path_;
  std::ifstream file_;
};

}  // namespace cull
