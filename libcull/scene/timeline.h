#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "libcull/scene/frame_plan.h"
#include "libcull/scene/make_view.h"
#include "libcull/scene/path.h"
#include "libcull/scene/scene.h"
#include "libcull/scene/timeline_options.h"
#include "libcull/scene/view.h"

namespace cull {

/// When a frame is, and what looks at it. The first view chooses the levels of detail.
struct Moment {
  double time = 0;
  std::vector<View> views;
};

/// The frames of a run, each worked out when asked for, in any order and from any thread.
class Timeline {
 public:
  /// An empty path stands for the scene's first camera, which must then exist. The scene must
  /// outlive the timeline. Throws InputError, naming the row, if a frame would have no camera.
  Timeline(const Scene& scene, Path path, const TimelineOptions& options);

  [[nodiscard]] int64_t frame_count() const { return plan_.frame_count(); }
  /// Without resampling, a frame holds only the views that have a row at its time.
  [[nodiscard]] Moment at(int64_t frame) const;

 private:
  struct MovingScene;

  void measure(const Scene& scene);
  void check_frames_between_rows() const;
  [[nodiscard]] Shot shot_at(const TrackPlace& place) const;

  std::optional<SceneCamera> camera_;  ///< Stands in for the path.
  TimelineOptions options_;
  Path path_;
  FramePlan plan_;
  /// For each row of each track, the right that a camera looking straight up or down keeps.
  std::vector<std::vector<Eigen::Vector3d>> rights_;
  ViewContext context_;
  /// Null unless the views depend on the animation.
  std::shared_ptr<MovingScene> moving_;
};

}  // namespace cull
