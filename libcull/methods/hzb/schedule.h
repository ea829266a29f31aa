#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "libcull/methods/culler.h"

namespace cull {

/// How the recipe makes its depth draws.
DrawStyle style_of(const Recipe& recipe);

/// Records the passes of one view's frames and reads their results, as they stand before any
/// latency, hold or capacity. Every HZB recipe is this one schedule with steps left out:
///
///   1. First draws: chosen occluders, or what passes against last frame's depth.
///   2. Reduce and test.
///   3. Second draws: what passed and is not drawn yet.
///   4. Reduce and test again.
class Schedule {
 public:
  Schedule(Recipe recipe, Backend& backend, raster::Ids ids);

  /// `allowed` is what late results let this frame draw, for the source of that name.
  Outcome run(const FrameView& frame, const PackedBounds& bounds, const ItemSet* allowed);
  /// Makes the draws that no test of this frame needed.
  WorkCounts finish(const FrameView& frame, const PackedBounds& bounds);
  void forget() { previous_view_.reset(); }

  struct Recorded {
    Later<Outcome> outcome;
    Later<WorkCounts> work;
  };
  /// Whether the host needs nothing of one frame to record the next.
  [[nodiscard]] bool can_run_ahead() const;
  /// Both `run` and `finish`, with nothing read.
  Recorded run_ahead(const FrameView& frame, const PackedBounds& bounds, bool depth_will_be_read);

 private:
  /// A depth image, with its twins for a recipe that draws unfaithfully; see Evidence.
  struct Depths {
    DepthHandle drawn;
    DepthHandle precise;
    DepthHandle faithful;
  };

  [[nodiscard]] Depths depths_of(int64_t frame_number) const;
  Later<Outcome> submit_tests(const FrameView& frame, const PackedBounds& bounds,
                              const ItemSet* allowed);
  Later<WorkCounts> submit_rest(const FrameView& frame, const PackedBounds& bounds);
  void record_frustum_test(std::optional<SetHandle> only, SetHandle verdicts, Output output);
  void record_occluders(const PackedBounds& bounds, const ItemSet* allowed);
  void record_test_of_old_depth();
  void record_draw(SetHandle items, std::optional<SetHandle> except, raster::Load load);
  void record_test(const Depths& depths, const View& depth_view, const View& lookup_view,
                   std::optional<SetHandle> except, SetHandle verdicts);
  [[nodiscard]] Later<Verdicts> read(SetHandle set) const;
  [[nodiscard]] Later<Outcome> read_outcome();
  void remember_visible(const PackedBounds& bounds);

  Recipe recipe_;
  raster::Ids ids_;
  std::unique_ptr<Workspace> workspace_;
  std::optional<View> previous_view_;
  SetHandle last_visible_{};
  int64_t frames_run_ = 0;
  std::shared_ptr<raster::Target> warped_ = std::make_shared<raster::Target>();

  // The frame in hand.
  const FrameView* frame_ = nullptr;
  std::vector<Pass> passes_;
  Evidence evidence_;
  std::optional<Depths> tested_depths_;
  uint64_t pyramid_bytes_ = 0;
};

}  // namespace cull
