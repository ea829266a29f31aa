#include "libcull/scene/parallel_jobs.h"

#include <atomic>
#include <exception>
#include <mutex>

#include "raster/parallel.h"

namespace cull {

void parallel_jobs(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  parallel_for(static_cast<int64_t>(count), 1, [&](size_t index) {
    if (index > first_failed) return;
    try {
      job(index);
    } catch (...) {
      const std::lock_guard lock(failure_mutex);
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cull
