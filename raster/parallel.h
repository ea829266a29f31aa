#pragma once

#include <omp.h>

#include <cstdint>
#include <exception>

namespace cull {

/// Runs `body(index)` for each index below `count` on the OpenMP threads, `grain` at a time, and
/// rethrows the first exception, which would otherwise end the process.
template <class Body>
void parallel_for(int64_t count, int64_t grain, const Body& body) {
  if (count <= grain) {
    for (int64_t index = 0; index < count; ++index) body(index);
    return;
  }
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic, grain)
  for (int64_t index = 0; index < count; ++index) {
    try {
      body(index);
    } catch (...) {
#pragma omp critical(cull_parallel_failure)
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cull
