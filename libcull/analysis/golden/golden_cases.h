#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"

namespace cull {

struct GoldenCase {
  std::string name;  ///< Its file's path within the folder, without `.toml`.
  std::filesystem::path file;
  JobOptions job;  ///< With files as they are found from the working folder.

  [[nodiscard]] std::filesystem::path golden() const {
    return std::filesystem::path(file).replace_extension(".golden");
  }
};

/// The name is the file's stem. Errors name the file and the line.
GoldenCase read_golden_case(const std::filesystem::path& file);

struct GoldenFolder {
  std::vector<GoldenCase> cases;             ///< By name.
  std::vector<std::filesystem::path> stale;  ///< Goldens that have no case.
};

/// Every `.toml` file in and below the folder is a case, unless a case names it as its recipe.
/// Hidden files and folders are passed over. Throws InputError if there is no case.
GoldenFolder read_golden_folder(const std::filesystem::path& folder);

}  // namespace cull
