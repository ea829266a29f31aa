#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include "tools/bench/temp_folder.h"

namespace cull::testing {

/// The folder of reference scenes and format samples; empty where CULLCHECK_DATA is unset.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("CULLCHECK_DATA");
  return folder != nullptr ? folder : "";
}

#define SKIP_WITHOUT_DATA() \
  if (::cull::testing::data_folder().empty()) GTEST_SKIP() << "CULLCHECK_DATA is not set"

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

using cull::TempFolder;

}  // namespace cull::testing
