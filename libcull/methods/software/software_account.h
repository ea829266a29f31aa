#pragma once

#include <optional>
#include <vector>

#include "libcull/methods/account.h"
#include "libcull/methods/software/lens.h"
#include "libcull/methods/software/tile_buffer.h"

namespace cull::software {

/// Looks into a culler's buffer as the frame left it. All that it is given must outlive it.
class SoftwareAccount final : public Account {
 public:
  SoftwareAccount(const Lens& lens, const TileBuffer& buffer, const ItemSet& exempt,
                  const ItemSet& drawn)
      : lens_(&lens), buffer_(&buffer), exempt_(&exempt), drawn_(&drawn) {}

  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override;
  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override;
  Story story_of(uint32_t item, const FrameView& frame) override;

 private:
  const Lens* lens_;
  const TileBuffer* buffer_;
  const ItemSet* exempt_;
  const ItemSet* drawn_;
};

}  // namespace cull::software
