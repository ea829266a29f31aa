#pragma once

#include <string>
#include <string_view>

#include "libcull/analysis/replay.h"

namespace cull {

/// The step of a recipe that settled a verdict.
enum class Phase : uint8_t {
  absent,
  frustum,
  drop,
  bypass,
  no_depth,
  first_draw,
  second_draw,
  only_test,
  final_test,
  late_result,
  hold,
  overflow,
  unknown,  ///< Only the verdict is known.
  told,     ///< The culler's own account names the step.
};

struct Ruling {
  Phase phase = Phase::absent;
  std::string reason;  ///< A clause.
  /// Whether the recipe's last occlusion test, redone for the item, is what gave the verdict.
  bool is_by_test = false;
};

std::string_view name_of(Phase phase);

/// `trace` is the item's in `trial`, the recipe's last test.
Ruling find_ruling(const JudgedView& judged, uint32_t item, const Trial& trial,
                   const kernels::Trace& trace);

}  // namespace cull
