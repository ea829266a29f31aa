#include "libcull/methods/pvs/sightings.h"

namespace cull::pvs {

Sightings::Sightings(const BakeWorld& world)
    : seen_(world.item_count()),
      unseen_tree_(world.target_tree()),
      unseen_(world.targets().to_list()),
      place_in_unseen_(world.item_count(), kNone),
      record_of_(world.item_count(), kNone) {
  for (uint32_t place = 0; place < unseen_.size(); ++place)
    place_in_unseen_[unseen_[place]] = place;
}

void Sightings::add(uint32_t item) {
  if (seen_.contains(item)) return;
  seen_.insert(item);
  ++seen_count_;
  const uint32_t place = place_in_unseen_[item];
  if (place == kNone) return;
  unseen_tree_.remove(item);
  unseen_[place] = unseen_.back();
  place_in_unseen_[unseen_.back()] = place;
  unseen_.pop_back();
}

void Sightings::add(const Sight& sight, Dice& dice) {
  add(sight.item);
  if (record_of_[sight.item] == kNone) {
    record_of_[sight.item] = records_.size();
    records_.emplace_back();
  }
  Record& record = records_[record_of_[sight.item]];
  ++record.weight;
  record.sights[record.sight_count < kSightsKept ? record.sight_count++ : dice.below(kSightsKept)] =
      sight;
}

const Sight* Sightings::rare_sight(Dice& dice) const {
  constexpr int kRivals = 3;
  if (records_.empty()) return nullptr;
  const Record* rarest = &records_[dice.below(records_.size())];
  for (int rival = 0; rival < kRivals; ++rival) {
    const Record& other = records_[dice.below(records_.size())];
    if (other.weight < rarest->weight) rarest = &other;
  }
  return &rarest->sights[dice.below(rarest->sight_count)];
}

}  // namespace cull::pvs
