#include "libcull/analysis/replay.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

#include "libcull/analysis/fast_truth.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

/// Adds its own lifetime to a total.
class CullerStopwatch {
 public:
  explicit CullerStopwatch(double& seconds) : seconds_(&seconds) {}
  ~CullerStopwatch() { *seconds_ += std::chrono::duration<double>(Clock::now() - start_).count(); }
  CullerStopwatch(const CullerStopwatch&) = delete;
  CullerStopwatch& operator=(const CullerStopwatch&) = delete;

 private:
  using Clock = std::chrono::steady_clock;
  double* seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

void Replay::TimedCuller::run_ahead(const FrameView& frame, bool depth_will_be_read) {
  const CullerStopwatch stopwatch(seconds);
  culler->run_ahead(frame, depth_will_be_read);
}

Outcome Replay::TimedCuller::cull(const FrameView& frame) {
  culler->prepare(frame);
  const CullerStopwatch stopwatch(seconds);
  return culler->cull(frame);
}

WorkCounts Replay::TimedCuller::finish(const FrameView& frame) {
  WorkCounts work;
  {
    const CullerStopwatch stopwatch(seconds);
    work = culler->finish(frame);
  }
  work.seconds = std::exchange(seconds, 0);
  return work;
}

Replay::Replay(const Scene& scene, std::vector<Recipe> recipes, Backend& backend, raster::Ids ids,
               Judging judging)
    : stage_(scene),
      recipes_(std::move(recipes)),
      backend_(&backend),
      ids_(ids),
      causes_(judging.causes),
      judge_(judging.causes) {
  if (judging.truth == TruthKind::fast) {
    fast_truth_ = std::make_unique<FastTruth>(backend.make_proposer(), judging.causes);
    // Ids give the proposal a head start, but among several recipes would skew one's time.
    if (recipes_.size() == 1 && recipes_[0].method == Method::hzb && backend.name() == "cpu")
      ids_ = raster::Ids::kept;
  }
}

Replay::~Replay() = default;

std::vector<Replay::TimedCuller>& Replay::cullers_for(const View& view) {
  check_sample_count(view);
  backend_->check_fits(viewport_of(view), stage_.items().count());
  std::vector<TimedCuller>& cullers = cullers_[view.name];
  while (cullers.size() < recipes_.size()) {
    cullers.push_back({make_culler(recipes_[cullers.size()], *backend_, ids_)});
  }
  return cullers;
}

void Replay::record(const Moment& moment, int64_t frame, bool will_be_judged) {
  stage_.set(moment);
  for (const View& view : moment.views) {
    const FrameView frame_view = stage_.through(view, frame);
    for (TimedCuller& culler : cullers_for(view))
      culler.run_ahead(frame_view, will_be_judged && causes_ == Causes::searched);
    if (fast_truth_ && will_be_judged) fast_truth_->propose(frame_view);
  }
}

double Replay::share_of_batch(const Moment& moment) const {
  double share = 0;
  for (const View& view : moment.views) {
    const int frames = backend_->frames_ahead(viewport_of(view));
    if (frames == 0) return std::numeric_limits<double>::infinity();
    share += static_cast<double>(recipes_.size()) / frames;
  }
  return share;
}

void Replay::run_ahead(const Timeline& timeline, int64_t next, FrameRange range) {
  // Two batches are in flight, so that the device works on one while the host judges the other.
  while (next >= start_of_last_batch_) {
    const int64_t first = std::max(end_of_recorded_, next);
    double room = 1.001;  // Sevenths need not sum to exactly 1.
    for (int64_t frame = first; frame <= range.last; ++frame) {
      const Moment moment = timeline.at(frame);
      room -= share_of_batch(moment);
      if (room < 0) break;
      record(moment, frame, frame >= range.first);
      end_of_recorded_ = frame + 1;
    }
    if (end_of_recorded_ <= first) return;
    start_of_last_batch_ = first;
    backend_->start();
  }
}

void Replay::warm_up(const Moment& moment, int64_t frame) {
  stage_.set(moment);
  for (const View& view : moment.views) {
    const FrameView frame_view = stage_.through(view, frame);
    for (TimedCuller& culler : cullers_for(view)) {
      culler.cull(frame_view);
      culler.finish(frame_view);
    }
  }
}

void Replay::judge(const Moment& moment, int64_t frame, std::span<Observer* const> observers) {
  stage_.set(moment);
  if (!rays_) rays_.emplace(stage_.pose());
  for (size_t view_index = 0; view_index < moment.views.size(); ++view_index) {
    const View& view = moment.views[view_index];
    std::vector<TimedCuller>& cullers = cullers_for(view);
    const FrameView frame_view = stage_.through(view, frame);
    std::vector<Outcome> outcomes;
    outcomes.reserve(cullers.size());
    for (TimedCuller& culler : cullers) outcomes.push_back(culler.cull(frame_view));

    FastTruth::Report report;
    if (fast_truth_) {
      if (frame >= end_of_recorded_)
        fast_truth_->propose(frame_view, head_start_of(recipes_.front(), outcomes.front()));
      report = fast_truth_->settle(frame_view, outcomes, *rays_, truth_);
    } else {
      truth_.trace(*rays_, stage_.items(), view);
    }
    judge_.begin_view(frame_view, truth_, report.true_depth);

    for (size_t index = 0; index < cullers.size(); ++index) {
      const Judgement judgement = judge_.judge(recipes_[index], outcomes[index]);
      const JudgedView judged{frame_view, moment.time,         view_index,
                              truth_,     judge_.in_frustum(), judge_.visible(),
                              index,      recipes_[index],     outcomes[index],
                              judgement,  report.disputes};
      for (Observer* observer : observers) observer->on_judged(judged);
      const WorkCounts work = cullers[index].finish(frame_view);
      for (Observer* observer : observers) observer->on_work(index, work);
    }
  }
}

void play(Replay& replay, const Timeline& timeline, FrameRange range,
          std::span<Observer* const> observers) {
  for (int64_t frame = 0; frame <= range.last; ++frame) {
    replay.run_ahead(timeline, frame, range);
    if (frame < range.first) {
      replay.warm_up(timeline.at(frame), frame);
    } else {
      replay.judge(timeline.at(frame), frame, observers);
    }
    for (Observer* observer : observers) observer->on_frame(frame + 1, range.last + 1);
  }
}

}  // namespace cull
