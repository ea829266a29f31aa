#include "libcull/methods/hzb/late_results.h"

#include <algorithm>

namespace cull {

std::vector<uint32_t> LateResults::assign_slots(const ItemSet& inside) const {
  std::vector<uint32_t> slots = inside.to_list();
  slots.resize(std::min<size_t>(slots.size(), settings_.slots));
  return slots;
}

LateResults::Arrival LateResults::arrive(const ItemSet& inside) const {
  const ItemSet none = inside - inside;  // NOLINT(misc-redundant-expression): the same size, empty.
  Arrival arrival{none, none};
  if (std::ssize(in_flight_) < settings_.latency) return arrival;

  const Batch& batch = in_flight_.front();
  ItemSet own = none;
  for (const uint32_t item : batch.slots) {
    if (batch.occluded.contains(item) && inside.contains(item)) own.insert(item);
  }
  if (settings_.check_slots) {
    arrival.occluded = own;
  } else {
    const std::vector<uint32_t> slots = assign_slots(inside);
    for (size_t slot = 0; slot < std::min(slots.size(), batch.slots.size()); ++slot) {
      if (batch.occluded.contains(batch.slots[slot])) arrival.occluded.insert(slots[slot]);
    }
    arrival.mismapped = arrival.occluded - own;
  }
  arrival.evidence = batch.evidence;
  arrival.evidence.is_current = false;
  arrival.evidence.pyramid = nullptr;
  return arrival;
}

void LateResults::send(const Verdicts& verdicts, Evidence evidence) {
  in_flight_.push_back({assign_slots(verdicts.drawn | verdicts.occluded()), verdicts.occluded(),
                        std::move(evidence)});
  if (std::ssize(in_flight_) > settings_.latency) in_flight_.pop_front();
}

}  // namespace cull
