#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace cull::bench {

struct Options {
  std::string scene;  ///< Empty for the generated city.
  std::string path;
  int64_t frames = 8;
  std::pair<int, int> size{1920, 1080};
  int threads = 1;
  int rounds = 3;
  std::vector<std::string> only;  ///< Empty for all but `scaling`.
};

std::vector<std::string> benchmark_names();

/// Prints tables on stdout, and progress on stderr.
void run_benchmarks(const Options& options);

}  // namespace cull::bench
