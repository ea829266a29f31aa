#pragma once

#include <string>
#include <vector>

#include "libcull/scene/scene.h"
#include "libcull/scene/timeline_options.h"

namespace cull::faults {

/// The smallest scene that shows a fault that engines have shipped, in its last frame.
struct FaultCase {
  std::string name;
  std::string cause;                 ///< As reports name it.
  bool is_missed_cull = false;       ///< Otherwise the victim is falsely culled.
  std::string recipe = "two-phase";  ///< With the overrides, the faulty recipe.
  std::vector<std::string> overrides;

  Scene scene;
  Path path;
  TimelineOptions timeline;
  uint32_t victim = 0;
  uint32_t control = 0;  ///< Hidden and easy to cull, so that culling nothing cannot pass.
};

std::vector<FaultCase> fault_cases();

}  // namespace cull::faults
