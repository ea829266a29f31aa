#include "libcull/methods/queries/groups.h"

#include "libcull/methods/median_split.h"
#include "libcull/scene/rendered.h"

namespace cull::queries {

Groups::Groups(const FrameView& frame, int size) : groups_(frame.items.count()) {
  const auto add = [&](std::span<PlacedItem> run) {
    std::ranges::sort(run, {}, &PlacedItem::item);
    for (const PlacedItem& placed : run) {
      groups_[placed.item] = count();
      members_.push_back(placed.item);
    }
    starts_.push_back(members_.size());
  };
  const ItemSet alone = ItemSet::where(frame.items.count(), [&](uint32_t item) {
    const uint32_t object = frame.items.object_of(item);
    return size == 1 || frame.pose.moves(object) || roles_of(frame.scene(), object).mover;
  });
  for (PlacedItem& placed : placed_items(frame, alone)) add({&placed, 1});
  std::vector<PlacedItem> rest = placed_items(frame, ItemSet::all(frame.items.count()) - alone);
  split_into_runs(rest, size, add);
}

}  // namespace cull::queries
