#include <algorithm>

#include "libcull/analysis/explain/explanation.h"
#include "libcull/scene/rendered.h"

namespace cull {
namespace {

constexpr int64_t kFramesEitherSide = 3;

NearbyFrame glance_at(const JudgedView& judged, uint32_t item) {
  const FrameView& frame = judged.frame;
  return {frame.frame, is_rendered(frame.pose, frame.items.object_of(item)),
          item_standing(judged, item)};
}

class Explainer final : public Observer {
 public:
  Explainer(Subject subject, int64_t frame, size_t recipe_count)
      : subject_(std::move(subject)), frame_(frame), earlier_(recipe_count) {}

  void on_judged(const JudgedView& judged) override {
    if (judged.frame.view.name != subject_.view()) return;
    if (judged.frame.frame < frame_) {
      remember_candidates(judged);
      return;
    }
    if (judged.frame.frame == frame_) answer(judged);
    Explanation& explanation = explanations_[judged.recipe_index];
    explanation.nearby.push_back(glance_at(judged, explanation.item));
  }

  std::vector<Explanation> take() { return std::move(explanations_); }

 private:
  /// Which of them is meant shows only in the frame asked about.
  void remember_candidates(const JudgedView& judged) {
    std::vector<NearbyFrame>& glances = earlier_[judged.recipe_index].emplace_back();
    for (uint32_t item = subject_.first_item(); item < subject_.end_item(); ++item) {
      glances.push_back(glance_at(judged, item));
    }
  }

  void answer(const JudgedView& judged) {
    const uint32_t item = subject_.choose_item(judged);
    Explanation& explanation = explanations_.emplace_back(explain_item(judged, item));
    explanation.also_at_pixel = subject_.items_at_pixel(judged);
    std::erase(explanation.also_at_pixel, item);
    for (const std::vector<NearbyFrame>& glances : earlier_[judged.recipe_index]) {
      explanation.nearby.push_back(glances[item - subject_.first_item()]);
    }
  }

  Subject subject_;
  int64_t frame_;
  std::vector<std::vector<std::vector<NearbyFrame>>> earlier_;  ///< By recipe, frame and candidate.
  std::vector<Explanation> explanations_;
};

}  // namespace

std::vector<Explanation> explain(const Job& job, const Question& question,
                                 std::vector<Observer*> observers) {
  Replay replay(job.scene(), job.recipes(), job.backend(), raster::Ids::kept);
  Explainer explainer(Subject(job, replay.stage().items(), question), question.frame,
                      job.recipes().size());
  observers.push_back(&explainer);
  play(replay, job.timeline(),
       {std::max(question.frame - kFramesEitherSide, job.range().first),
        std::min(question.frame + kFramesEitherSide, job.range().last)},
       observers);
  return explainer.take();
}

}  // namespace cull
