#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "libcull/backend/item_set.h"
#include "raster/instruction_set.h"
#include "raster/target.h"

namespace cull {

class FrameView;

/// The samples that an item shows at, by the rasterizer. Every field but the count is a minimum or
/// a maximum over them, so a GPU gathers it with atomics in any order.
struct Proposal {
  uint32_t samples = 0;  ///< With none, the other fields mean nothing.
  uint32_t first = ~0U;  ///< The least `y << 16 | x`.
  uint32_t left = ~0U;
  uint32_t right = 0;
  uint32_t bottom = 0;

  bool operator==(const Proposal&) const = default;
};

/// A blended fragment shows if its depth's bits, plus this, reach the opaque depth's. That takes in
/// a decal in a wall's plane, whichever way it rounds.
inline constexpr int32_t kDecalUlps = 64;

/// An image in host memory, with ids, in which some items are drawn just as a renderer would.
struct HeadStart {
  const raster::Target* image = nullptr;
  ItemSet items;
};

/// Draws what a renderer with no culling would, and says where each item shows. An opaque item
/// shows at the samples that it owns in the id image. A blended one writes nothing, and each of
/// its fragments that passes the finished depth counts.
class Proposer {
 public:
  virtual ~Proposer() = default;

  /// May return before the work is done. A head start only saves work.
  virtual void submit(const FrameView& frame, const ItemSet& items, const HeadStart& start) = 0;
  /// For the oldest submit not yet read, one for each item of the scene. Valid until the next call.
  virtual std::span<const Proposal> read() = 0;
  /// The depth behind what was last read, if it lies in host memory.
  [[nodiscard]] virtual const raster::Target* host_depth() const { return nullptr; }
};

std::unique_ptr<Proposer> make_cpu_proposer(InstructionSet set = best_instruction_set());

}  // namespace cull
