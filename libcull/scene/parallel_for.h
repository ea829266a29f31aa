#pragma once

#include <cstddef>
#include <functional>

namespace cull {

/// Runs `job` for each index below `count`, on all threads. If jobs throw, the exception of the
/// lowest index is passed on, so the message does not depend on the threads.
void parallel_for(size_t count, const std::function<void(size_t)>& job);

}  // namespace cull
