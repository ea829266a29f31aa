#pragma once

#include "libcull/backend/frame_view.h"
#include "libcull/scene/input_limits.h"
#include "libcull/scene/timeline.h"

namespace cull {

inline void check_sample_count(const View& view) {
  constexpr Limit kSampleLimit{uint64_t{1} << 28, "samples in a view"};
  kSampleLimit.check(uint64_t{1} * view.size.width * view.size.height * view.samples);
}

/// A scene made ready to draw and cull, posed at one moment.
class Stage {
 public:
  /// The scene must be valid and outlive this.
  explicit Stage(const Scene& scene) : pose_(scene), items_(scene), geometry_(pose_) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void set(const Moment& moment) {
    pose_.set_time(moment.time);
    if (!moment.views.empty()) pose_.choose_detail(moment.views.front());
    geometry_.follow(pose_);
  }

  /// The view must outlive the result.
  [[nodiscard]] FrameView through(const View& view, int64_t frame = 0) const {
    return {pose_, items_, geometry_, view, frame};
  }

  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] const Items& items() const { return items_; }

 private:
  Pose pose_;
  Items items_;
  SceneGeometry geometry_;
};

}  // namespace cull
