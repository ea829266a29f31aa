#pragma once

#include <functional>
#include <vector>

namespace cull::bench {

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;  ///< Resident, over the life of the process.
};

/// Returns the seconds that count.
using ChildWork = std::function<double()>;

/// Runs `work` in a process of its own. The caller must have
/// only one thread, and its memory counts towards the peak. Throws SystemError if the work fails.
Cost cost_in_child(const ChildWork& work);

/// The least time and the greatest memory of each run, with the runs taking turns.
std::vector<Cost> race_in_children(const std::vector<ChildWork>& runs, int rounds);

}  // namespace cull::bench
