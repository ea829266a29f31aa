#include "tools/bench/timing.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <thread>

namespace cull::bench {

std::vector<double> race(const std::vector<Contender>& contenders, size_t steps, int rounds) {
  std::vector best(contenders.size(), std::vector(steps, std::numeric_limits<double>::infinity()));
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < contenders.size(); ++i) {
      // Idle OpenMP threads spin for some milliseconds, and would take cores from the next in turn.
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      for (size_t step = 0; step < steps; ++step) {
        best[i][step] = std::min(best[i][step], seconds_of([&] { contenders[i](step); }));
      }
    }
  }
  std::vector<double> means(best.size());
  std::ranges::transform(best, means.begin(), [&](const std::vector<double>& times) {
    return std::reduce(times.begin(), times.end()) / static_cast<double>(steps);
  });
  return means;
}

}  // namespace cull::bench
