#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "libcull/analysis/causes/cause.h"
#include "libcull/analysis/causes/trial.h"
#include "libcull/methods/account.h"
#include "libcull/methods/inquiry.h"
#include "raster/rasterizer.h"

namespace cull {

/// Whether the outcome's account explains the item's verdict.
bool is_accounted_for(const Outcome& outcome, uint32_t item);
/// Whether the recipe's settings describe a test that can be redone on the item.
bool can_redo(const Recipe& recipe, const Outcome& outcome, uint32_t item);

/// Finds causes by experiment: it redoes a decision with one stage after another made exact, and
/// blames the first that flips the verdict.
class CauseFinder final : private Hindsight {
 public:
  explicit CauseFinder(raster::Rasterizer& rasterizer) : rasterizer_(&rasterizer) {}

  /// `visible` is what rays see, and `true_depth` their depth if it is drawn already. All must last
  /// until the next call.
  void begin_view(const FrameView& frame, const ItemSet& visible,
                  const raster::Target* true_depth = nullptr);
  /// Both must last until the next call.
  void begin_recipe(const Recipe& recipe, const Outcome& outcome);

  /// One for each item, in order.
  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items);
  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items);

 private:
  /// Runs the trial, and blames `cause` for the open items that come out drawn, or that do not.
  template <class Cause>
  void blame_flips(Inquiry<Cause>& inquiry, const Trial& trial, Cause cause, bool if_drawn) {
    const std::vector<kernels::Trace> traces = run(trial, inquiry.open);
    inquiry.settle([&](size_t i) {
      const bool flips = (traces[i].verdict == kernels::kVerdictDrawn) == if_drawn;
      return flips ? std::optional(cause) : std::nullopt;
    });
  }

  std::vector<kernels::Trace> run(const Trial& trial, std::span<const uint32_t> items);
  [[nodiscard]] const FrameView& frame() const override { return *frame_; }
  const raster::Target& true_depth() override;
  ItemSet hidden_boxes(std::span<const uint32_t> items) override;
  /// Settles the items whose test cannot be redone here: by the culler's account, if it has one.
  void hear_account(Inquiry<FalseCause>& inquiry);
  void hear_account(Inquiry<MissedCause>& inquiry);
  void make_exact(FalseCause stage, Trial& trial);
  void make_exact(MissedCause stage, Trial& trial);
  /// Blames `cause` for the open items that overlap a culled occluder which the trial keeps.
  void blame_lost_occluders(Inquiry<FalseCause>& inquiry, const Trial& trial, FalseCause cause);
  void blame_rect(Inquiry<MissedCause>& inquiry);

  raster::Rasterizer* rasterizer_;
  TrialBench bench_;
  TrialBench own_depth_bench_;  ///< Its pyramids serve every recipe of a view.
  const FrameView* frame_ = nullptr;
  const ItemSet* visible_ = nullptr;
  const Recipe* recipe_ = nullptr;
  const Outcome* outcome_ = nullptr;
  raster::Target own_depth_;
  const raster::Target* true_depth_ = nullptr;  ///< Null until it is drawn for this view.
  ItemSet boxes_tried_;  ///< Whether a box shows does not depend on the recipe, so it is kept.
  ItemSet boxes_hidden_;
};

}  // namespace cull
