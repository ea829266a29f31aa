#pragma once

#include <functional>
#include <map>
#include <utility>

#include "libcull/analysis/job.h"
#include "libcull/analysis/standing.h"

namespace cull::testing {

/// A shot of the small scenes: 90 degrees, looking down -Z.
inline Shot shot_at(double time, const Eigen::Vector3d& eye = Eigen::Vector3d::Zero()) {
  return {.time = time,
          .eye = eye,
          .target = eye - Eigen::Vector3d::UnitZ(),
          .lens = {.fov_degrees = 90, .near = 0.1}};
}

/// A frame a second from a camera that stays at the origin.
inline Path still_path(int frames) {
  Track track;
  for (int frame = 0; frame < frames; ++frame) track.shots.push_back(shot_at(frame));
  return {track};
}

inline JobOptions small_job(std::string recipe = "two-phase",
                            std::vector<std::string> overrides = {}) {
  return {.scene = "small",
          .timeline = {.size = {64, 64}},
          .recipes = {std::move(recipe)},
          .overrides = std::move(overrides)};
}

class CallbackObserver final : public Observer {
 public:
  explicit CallbackObserver(std::function<void(const JudgedView&)> callback)
      : callback_(std::move(callback)) {}
  void on_judged(const JudgedView& judged) override { callback_(judged); }

 private:
  std::function<void(const JudgedView&)> callback_;
};

inline Result run_watching(const Job& job, std::function<void(const JudgedView&)> callback) {
  CallbackObserver observer(std::move(callback));
  return job.run({&observer});
}

/// A letter for each view judged: `D` drawn, `o` occluded, `.` outside, `x` dropped, `!` false
/// cull.
inline std::string history_of(const Job& job, uint32_t object) {
  std::string history;
  run_watching(job, [&](const JudgedView& judged) {
    const Standing standing = object_standing(judged, object);
    history += standing.false_cause ? '!' : "D.ox"[std::to_underlying(standing.verdict)];
  });
  return history;
}

}  // namespace cull::testing
