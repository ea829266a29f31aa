#include "libcull/methods/hzb/hzb_culler.h"

#include <deque>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/capacity.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/late_results.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/hzb/schedule.h"

namespace cull {
namespace {

/// A schedule, and what an engine's host code does around it.
class HzbCuller final : public Culler {
 public:
  HzbCuller(const Recipe& recipe, Backend& backend, raster::Ids ids)
      : recipe_(recipe), schedule_(recipe, backend, ids), late_results_(recipe) {}

  void run_ahead(const FrameView& frame, bool depth_will_be_read) override {
    if (recipe_.bypass.entering || !schedule_.can_run_ahead()) return;
    ItemSet exempt = begin(frame);
    ahead_.push_back({std::move(exempt), schedule_.run_ahead(frame, bounds_, depth_will_be_read)});
  }

  Outcome cull(const FrameView& frame) override {
    if (frame.view.cut || !was_inside_) forget(frame.items.count());
    ItemSet exempt = ahead_.empty() ? begin(frame) : std::move(ahead_.front().exempt);
    Outcome outcome = decide(frame, exempt);
    if (outcome.evidence) outcome.evidence->exempt = std::move(exempt);
    if (recipe_.schedule.hold > 0) hold(outcome.verdicts);
    apply_capacity(recipe_, outcome);
    was_inside_ = outcome.verdicts.inside();
    return outcome;
  }

  WorkCounts finish(const FrameView& frame) override {
    if (ahead_.empty()) return schedule_.finish(frame, bounds_);
    const WorkCounts work = ahead_.front().recorded.work();
    ahead_.pop_front();
    return work;
  }

 private:
  struct Ahead {
    ItemSet exempt;
    Schedule::Recorded recorded;
  };

  void forget(uint32_t item_count) {
    late_results_.forget();
    was_inside_ = ItemSet(item_count);
    frames_held_.assign(recipe_.schedule.hold > 0 ? item_count : 0, 0);
  }

  /// Readies the schedule and the bounds for a frame, and returns the exempt items.
  ItemSet begin(const FrameView& frame) {
    if (frame.view.cut) schedule_.forget();
    ItemSet exempt = exempt_items(recipe_, frame);
    if (recipe_.bypass.entering) exempt |= ItemSet::all(frame.items.count()) - *was_inside_;
    pack_bounds(recipe_, frame, exempt, bounds_);
    return exempt;
  }

  Outcome decide(const FrameView& frame, const ItemSet& exempt) {
    if (!ahead_.empty()) return ahead_.front().recorded.outcome();
    const bool is_late = recipe_.method == Method::hzb && recipe_.schedule.latency > 0;
    return is_late ? run_late(frame, exempt) : schedule_.run(frame, bounds_, nullptr);
  }

  /// The host tests the frustum itself, and takes occlusion from an earlier frame.
  Outcome run_late(const FrameView& frame, const ItemSet& exempt) {
    Verdicts verdicts = run_test({frustum_params(recipe_, frame.view), nullptr, bounds_,
                                  ItemSet::all(bounds_.count())})
                            .verdicts;
    LateResults::Arrival arrival = late_results_.arrive(verdicts.drawn);
    verdicts.mark_occluded(arrival.occluded - exempt);

    Outcome outcome = schedule_.run(frame, bounds_, &verdicts.drawn);
    late_results_.send(outcome.verdicts, outcome.evidence.value_or(Evidence{}));
    outcome.verdicts = std::move(verdicts);
    outcome.mismapped = arrival.mismapped - exempt;
    outcome.evidence = std::move(arrival.evidence);
    return outcome;
  }

  void hold(Verdicts& verdicts) {
    ItemSet held(frames_held_.size());
    for (uint32_t item = 0; item < frames_held_.size(); ++item) {
      if (verdicts[item] == Verdict::drawn) {
        frames_held_[item] = recipe_.schedule.hold;
      } else if (frames_held_[item] > 0) {
        --frames_held_[item];
        if (verdicts[item] == Verdict::occluded) held.insert(item);
      }
    }
    verdicts.mark_drawn(held);
  }

  Recipe recipe_;
  Schedule schedule_;
  LateResults late_results_;
  PackedBounds bounds_;
  std::deque<Ahead> ahead_;  ///< The frames recorded and not yet finished, oldest first.
  std::optional<ItemSet> was_inside_;
  std::vector<uint16_t> frames_held_;  ///< How many more frames each item stays drawn.
};

}  // namespace

std::unique_ptr<Culler> make_hzb_culler(const Recipe& recipe, Backend& backend, raster::Ids ids) {
  return std::make_unique<HzbCuller>(recipe, backend, ids);
}

}  // namespace cull
