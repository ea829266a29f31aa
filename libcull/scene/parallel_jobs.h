#pragma once

#include <cstddef>
#include <functional>

namespace cull {

/// A `parallel_for` for work on the user's input. It stops at a failure, and passes on the
/// exception of the lowest index, so the message does not depend on the threads.
void parallel_jobs(size_t count, const std::function<void(size_t)>& job);

}  // namespace cull
