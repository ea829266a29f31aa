#pragma once

#include <omp.h>

#include <chrono>
#include <functional>
#include <vector>

namespace cull::bench {

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Holds OpenMP to this many threads while it lasts.
class ThreadCount {
 public:
  explicit ThreadCount(int threads) { omp_set_num_threads(threads); }
  ~ThreadCount() { omp_set_num_threads(usual_); }
  ThreadCount(const ThreadCount&) = delete;
  ThreadCount& operator=(const ThreadCount&) = delete;

 private:
  int usual_ = omp_get_max_threads();
};

/// Does one step of the work being compared, such as a frame.
using Contender = std::function<void(size_t step)>;

/// The seconds that each contender takes for a step: the mean over the steps of each one's best
/// time. In every round the contenders take turns at all the steps, so a slow spell of the machine
/// falls on all alike, and what happens only once, such as compiling a shader, drops out.
std::vector<double> race(const std::vector<Contender>& contenders, size_t steps, int rounds);

}  // namespace cull::bench
