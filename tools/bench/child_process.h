#pragma once

#include <functional>

namespace cull::bench {

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;  ///< Resident, over the life of the process.
};

/// Runs `work`, which returns the seconds that count, in a process of its own. The caller must have
/// only one thread, and its memory counts towards the peak. Throws SystemError if the work fails.
Cost cost_in_child(const std::function<double()>& work);

}  // namespace cull::bench
