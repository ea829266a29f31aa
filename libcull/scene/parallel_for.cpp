#include "libcull/scene/parallel_for.h"

#include <atomic>
#include <exception>
#include <mutex>

namespace cull {

void parallel_for(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
#pragma omp parallel for schedule(dynamic) if (count > 1)
  for (size_t index = 0; index < count; ++index) {
    if (index > first_failed) continue;
    try {
      job(index);
    } catch (...) {
      const std::lock_guard lock(failure_mutex);
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cull
