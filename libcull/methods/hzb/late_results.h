#pragma once

#include <deque>

#include "libcull/methods/culler.h"

namespace cull {

/// Occlusion results on their way back to the host, through a texture with a slot for each item
/// tested. Slots are handed out afresh every frame.
class LateResults {
 public:
  explicit LateResults(const Recipe& recipe) : settings_(recipe.schedule) {}

  struct Arrival {
    ItemSet occluded;
    ItemSet mismapped;  ///< Those of them whose own result did not say so.
    Evidence evidence;
  };

  /// What this frame reads for the items now in the frustum. No result means visible.
  [[nodiscard]] Arrival arrive(const ItemSet& inside) const;
  void send(const Verdicts& verdicts, Evidence evidence);
  void forget() { in_flight_.clear(); }

 private:
  struct Batch {
    std::vector<uint32_t> slots;  ///< The item in each.
    ItemSet occluded;
    Evidence evidence;
  };

  [[nodiscard]] std::vector<uint32_t> assign_slots(const ItemSet& inside) const;

  decltype(Recipe::schedule) settings_;
  std::deque<Batch> in_flight_;
};

}  // namespace cull
