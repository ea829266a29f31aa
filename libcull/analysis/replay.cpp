#include "libcull/analysis/replay.h"

#include "libcull/scene/input_limits.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

Replay::Replay(const Scene& scene, std::vector<Recipe> recipes, Backend& backend, raster::Ids ids)
    : stage_(scene), recipes_(std::move(recipes)), backend_(&backend), ids_(ids) {}

std::vector<std::unique_ptr<Culler>>& Replay::cullers_for(const View& view) {
  constexpr Limit kSampleLimit{uint64_t{1} << 28, "samples in a view"};
  kSampleLimit.check(uint64_t{1} * view.size.width * view.size.height * view.samples);
  backend_->check_fits(viewport_of(view), stage_.items().count());
  std::vector<std::unique_ptr<Culler>>& cullers = cullers_[view.name];
  while (cullers.size() < recipes_.size()) {
    cullers.push_back(make_culler(recipes_[cullers.size()], *backend_, ids_));
  }
  return cullers;
}

void Replay::warm_up(const Moment& moment, int64_t frame) {
  stage_.set(moment);
  for (const View& view : moment.views) {
    const FrameView frame_view = stage_.through(view, frame);
    for (const std::unique_ptr<Culler>& culler : cullers_for(view)) {
      culler->cull(frame_view);
      culler->finish(frame_view);
    }
  }
}

void Replay::judge(const Moment& moment, int64_t frame, std::span<Observer* const> observers) {
  stage_.set(moment);
  for (size_t view_index = 0; view_index < moment.views.size(); ++view_index) {
    const View& view = moment.views[view_index];
    const std::vector<std::unique_ptr<Culler>>& cullers = cullers_for(view);
    const FrameView frame_view = stage_.through(view, frame);
    if (!rays_) rays_.emplace(stage_.pose());
    truth_.trace(*rays_, stage_.items(), view);
    judge_.begin_view(frame_view, truth_);

    for (size_t index = 0; index < cullers.size(); ++index) {
      const Outcome outcome = cullers[index]->cull(frame_view);
      const Judgement judgement = judge_.judge(recipes_[index], outcome);
      const JudgedView judged{
          frame_view,       moment.time, view_index,      truth_,  judge_.in_frustum(),
          judge_.visible(), index,       recipes_[index], outcome, judgement};
      for (Observer* observer : observers) observer->on_judged(judged);
      const WorkCounts work = cullers[index]->finish(frame_view);
      for (Observer* observer : observers) observer->on_work(index, work);
    }
  }
}

void play(Replay& replay, const Timeline& timeline, FrameRange range,
          std::span<Observer* const> observers) {
  for (int64_t frame = 0; frame <= range.last; ++frame) {
    if (frame < range.first) {
      replay.warm_up(timeline.at(frame), frame);
    } else {
      replay.judge(timeline.at(frame), frame, observers);
    }
    for (Observer* observer : observers) observer->on_frame(frame + 1, range.last + 1);
  }
}

}  // namespace cull
