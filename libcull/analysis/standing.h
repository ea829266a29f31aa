#pragma once

#include <optional>

#include "libcull/analysis/replay.h"

namespace cull {

/// How an item fared in one view, or an object through all its clusters.
struct Standing {
  Verdict verdict = Verdict::outside;  ///< An object is drawn if any of its clusters is.
  bool in_frustum = false;
  bool is_marginal = false;
  uint32_t pixels = 0;
  uint32_t lost_pixels = 0;
  std::optional<FalseCause> false_cause;    ///< Of the cluster that lost the most.
  std::optional<MissedCause> missed_cause;  ///< The latest stage among the clusters drawn.

  [[nodiscard]] bool is_visible() const { return pixels > 0; }
};

Standing item_standing(const JudgedView& judged, uint32_t item);
Standing object_standing(const JudgedView& judged, uint32_t object);

std::string_view name_of(Verdict verdict);

}  // namespace cull
