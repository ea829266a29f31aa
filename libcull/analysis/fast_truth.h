#pragma once

#include <memory>
#include <span>

#include "libcull/analysis/judge.h"
#include "libcull/backend/proposer.h"

namespace cull {

/// The recipe's depth, if that has ids and is what a renderer would draw. Items that it culls are
/// never taken as drawn there, so that no slip in its evidence can hide a false cull.
HeadStart head_start_of(const Recipe& recipe, const Outcome& outcome);

/// Traces only what settles verdicts. The rasterizer proposes where each item shows, and rays
/// decide.
///
/// A false cull rasterizes before all that is drawn, so it lies at a sample that the rasterizer
/// gives to an item that is not drawn. Every such sample is traced, and the judge finds there just
/// what it would with every sample traced.
class FastTruth {
 public:
  struct Report {
    uint32_t disputes = 0;  ///< Items that show to either rays or the rasterizer, but not to both.
    const raster::Target* true_depth = nullptr;  ///< Of the visible items, if it is at hand.
  };

  /// With no proposer, the CPU's is used.
  FastTruth(std::unique_ptr<Proposer> proposer, Causes causes);

  /// Sets the rasterizer going for a view that will be settled later. Views keep their order.
  void propose(const FrameView& frame, const HeadStart& start = {});
  /// The view must have been proposed. The report lasts until the next call.
  Report settle(const FrameView& frame, std::span<const Outcome> outcomes, RayScene& rays,
                Truth& truth);

 private:
  std::unique_ptr<Proposer> proposer_;
  Causes causes_;
};

}  // namespace cull
