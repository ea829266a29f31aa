#pragma once

#include <omp.h>

#include <chrono>
#include <optional>

#include "libcull/analysis/replay.h"
#include "python/bindings/bindings.h"

namespace cull::python {

/// Runs library code without the GIL, and passes on its progress. Ctrl-C, or an exception from the
/// progress function, ends it.
class LongCall final : public Observer {
 public:
  LongCall(py::object on_progress, std::optional<int> threads)
      : on_progress_(std::move(on_progress)), threads_(threads) {
    constexpr int kMostThreads = 1024;
    if (threads && (*threads < 1 || *threads > kMostThreads)) {
      throw InputError("threads is {}, but must be from 1 to {}", *threads, kMostThreads);
    }
  }

  /// `work` takes the observers to pass to the library.
  template <class Work>
  auto run(const Work& work) {
    const ThreadCount count(threads_);
    const py::gil_scoped_release released;
    return work(std::vector<Observer*>{this});
  }

  void on_frame(int64_t done, int64_t total) override {
    // Taking the GIL from a busy thread costs its switch interval, 5 ms.
    constexpr std::chrono::milliseconds kInterval(100);
    const Clock::time_point now = Clock::now();
    if (done < total && now - reported_ < kInterval) return;
    reported_ = now;
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    on_progress_(done, total);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// OpenMP keeps the count for each calling thread.
  class ThreadCount {
   public:
    explicit ThreadCount(std::optional<int> threads) {
      omp_set_num_threads(threads.value_or(before_));
    }
    ThreadCount(const ThreadCount&) = delete;
    ThreadCount& operator=(const ThreadCount&) = delete;
    ~ThreadCount() { omp_set_num_threads(before_); }

   private:
    int before_ = omp_get_max_threads();
  };

  py::object on_progress_;
  std::optional<int> threads_;
  Clock::time_point reported_;
};

}  // namespace cull::python
