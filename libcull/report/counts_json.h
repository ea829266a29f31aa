#pragma once

#include "libcull/analysis/result.h"
#include "libcull/report/json_text.h"

namespace cull {

inline Json counts_json(const Counts& counts) {
  return {{"in_frustum", counts.in_frustum},
          {"visible", counts.visible},
          {"hidden", counts.hidden},
          {"marginal", counts.marginal},
          {"drawn", counts.drawn},
          {"occluded", counts.occluded},
          {"dropped", counts.dropped},
          {"false_culls", counts.false_culls},
          {"missed_culls", counts.missed_culls},
          {"cull_rate", counts.cull_rate()},
          {"efficiency", counts.efficiency()}};
}

}  // namespace cull
