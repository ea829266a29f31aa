#pragma once

#include <omp.h>

namespace cull::testing {

/// Sets the number of threads for as long as it lives.
class ScopedThreads {
 public:
  explicit ScopedThreads(int count) { omp_set_num_threads(count); }
  ~ScopedThreads() { omp_set_num_threads(before_); }
  ScopedThreads(const ScopedThreads&) = delete;
  ScopedThreads& operator=(const ScopedThreads&) = delete;

 private:
  int before_ = omp_get_max_threads();
};

}  // namespace cull::testing
