#include "libcull/scene/timeline.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <utility>

#include "libcull/scene/error_place.h"
#include "libcull/scene/pose.h"
#include "libcull/scene/scene_scale.h"

namespace cull {
namespace {

std::string name_of_row(const Track& track, size_t row) {
  const uint32_t line = track.shots[row].line;
  if (line != 0) return fmt::format("line {}", line);
  return track.view.empty() ? fmt::format("row {}", row + 1)
                            : fmt::format("row {} of view '{}'", row + 1, track.view);
}

Path checked_path(Path path, const TimelineOptions& options) {
  kViewLimit.check(path.size());
  for (const Track& track : path) {
    if (track.shots.empty()) throw InputError("the path has no rows for view '{}'", track.view);
    for (size_t row = 0; row < track.shots.size(); ++row) {
      const Shot& shot = track.shots[row];
      naming_errors([&] { return "the path's " + name_of_row(track, row); },
                    [&] {
                      check_shot(track.shots, row);
                      scaled_size(shot.size.value_or(options.size),
                                  shot.render_scale.value_or(options.render_scale));
                    });
    }
  }
  return path;
}

std::optional<SceneCamera> camera_unless_path(const Scene& scene, const Path& path) {
  if (!path.empty()) return std::nullopt;
  if (scene.cameras.empty()) throw InputError("there is no path, and the scene has no camera");
  return scene.cameras.front();
}

/// Checks the options, and spreads frames over the animation that a scene's own camera films.
TimelineOptions settled_options(TimelineOptions options, double filmed_seconds) {
  if (options.samples < 1 || options.samples > 16 ||
      !std::has_single_bit(static_cast<unsigned>(options.samples))) {
    throw InputError("MSAA takes 1, 2, 4, 8 or 16 samples, not {}", options.samples);
  }
  scaled_size(options.size, options.render_scale);
  if (filmed_seconds > 0 && !options.frames && !options.fps) {
    constexpr double kRate = 30;
    constexpr double kMostSteps = 300;
    options.frames = std::llround(std::clamp(filmed_seconds * kRate, 1.0, kMostSteps)) + 1;
  }
  return options;
}

/// The times that a scene's camera films, as a path; `shot_of_camera` then places each frame.
Path span_of_animation(double seconds) {
  Track track{"", {Shot{}}};
  if (seconds > 0) track.shots.push_back({.time = seconds});
  return {track};
}

/// As in glTF, the camera looks down its node's -Z with +Y up, and the node's scale is ignored.
Shot shot_of_camera(const SceneCamera& camera, const Pose& pose, double time) {
  const Transform& world = pose.node_transform(camera.node);
  const auto place = [&] {
    return fmt::format("the camera on {} at time {}", pose.scene().describe_node(camera.node),
                       time);
  };
  return naming_errors(place, [&] {
    const Eigen::Vector3d back = world.linear().col(2).normalized();
    const Eigen::Vector3d up = world.linear().col(1).normalized();
    if (!(back.cross(up).norm() > 0)) throw InputError("its transform is singular");
    Shot shot = shot_along(world.translation(), -back);
    shot.up = up;
    shot.lens = camera.lens;
    check_shot({&shot, 1}, 0);
    return shot;
  });
}

/// A row without a right of its own takes the last one since the cut, or else the next, so that
/// the image does not spin as the camera tilts through the vertical.
std::vector<Eigen::Vector3d> rights_along(const std::vector<Shot>& shots, UpAxis up) {
  std::vector<Eigen::Vector3d> rights(shots.size(), ViewContext().right);
  bool known = false;
  size_t last_cut = 0;
  for (size_t row = 0; row < shots.size(); ++row) {
    if (shots[row].cut) {
      known = false;
      last_cut = row;
    }
    if (const std::optional<Eigen::Vector3d> own = right_of(shots[row], up)) {
      std::fill(&rights[known ? row : last_cut], &rights[row] + 1, *own);
      known = true;
    } else if (known) {
      rights[row] = rights[row - 1];
    }
  }
  return rights;
}

bool any_lens(const Path& path, const auto& holds) {
  return std::ranges::any_of(path, [&](const Track& track) {
    return std::ranges::any_of(track.shots, holds, &Shot::lens);
  });
}

bool lacks_orthographic_far(const Lens& lens) {
  return lens.orthographic && std::isinf(lens.far);
}

}  // namespace

struct Timeline::MovingScene {
  explicit MovingScene(const Scene& scene) : pose(scene) {}

  std::mutex mutex;
  Pose pose;
};

Timeline::Timeline(const Scene& scene, Path path, const TimelineOptions& options)
    : camera_(camera_unless_path(scene, path)),
      options_(settled_options(options, camera_ ? scene.duration() : 0)),
      path_(camera_ ? span_of_animation(scene.duration())
                    : checked_path(std::move(path), options_)),
      plan_(path_, options_) {
  measure(scene);
  check_frames_between_rows();
  for (const Track& track : path_) rights_.push_back(rights_along(track.shots, options_.up));
}

void Timeline::measure(const Scene& scene) {
  if (camera_) path_.front().shots.front().lens = path_.front().shots.back().lens = camera_->lens;
  const bool needs_near = any_lens(path_, [](const Lens& lens) { return !lens.near; });
  const bool needs_bounds = any_lens(path_, lacks_orthographic_far);
  if (!camera_ && !needs_near && !needs_bounds) return;

  auto posed = std::make_shared<MovingScene>(scene);
  const double start = plan_.at(0).time;
  posed->pose.set_time(start);
  if (needs_near) context_.near = default_near(posed->pose);
  if (needs_bounds) context_.scene_bounds = posed->pose.loose_bounds();
  if (camera_) path_.front().shots.front() = shot_of_camera(*camera_, posed->pose, start);
  if (scene.duration() > 0 && (camera_ || needs_bounds)) moving_ = std::move(posed);
}

/// A camera that turns right round drags its target through its eye.
void Timeline::check_frames_between_rows() const {
  if (camera_ || (!options_.frames && !options_.fps)) return;
  const auto gaze = [](const Shot& shot) -> Eigen::Vector3d { return shot.target - shot.eye; };
  for (int64_t frame = 0; frame < frame_count(); ++frame) {
    for (const TrackPlace& place : plan_.at(frame).places) {
      if (place.fraction == 0) continue;
      const Track& track = path_[place.track];
      const Eigen::Vector3d from = gaze(track.shots[place.row]) * (1 - place.fraction);
      const Eigen::Vector3d to = gaze(track.shots[place.row + 1]) * place.fraction;
      if ((from + to).norm() > 1e-6 * from.norm() && !gaze(shot_at(place)).isZero(0)) continue;
      throw InputError(
          "the target meets the eye in frame {}, between the path's {} and {}; add a row that "
          "turns the camera aside, or a cut",
          frame, name_of_row(track, place.row), name_of_row(track, place.row + 1));
    }
  }
}

Shot Timeline::shot_at(const TrackPlace& place) const {
  const std::vector<Shot>& shots = path_[place.track].shots;
  if (place.fraction == 0) return shots[place.row];
  return shot_between(shots[place.row], shots[place.row + 1], place.fraction,
                      up_vector(options_.up));
}

Moment Timeline::at(int64_t frame) const {
  const PlannedFrame planned = plan_.at(frame);
  ViewContext context = context_;
  context.frame = frame;
  std::optional<Shot> filmed;
  if (moving_) {
    const std::lock_guard lock(moving_->mutex);
    moving_->pose.set_time(planned.time);
    if (camera_) filmed = shot_of_camera(*camera_, moving_->pose, planned.time);
    if (!filmed || lacks_orthographic_far(filmed->lens)) {
      context.scene_bounds = moving_->pose.loose_bounds();
    }
  }

  Moment moment{planned.time, {}};
  for (const TrackPlace& place : planned.places) {
    context.right = rights_[place.track][place.row];
    View view = make_view(filmed ? *filmed : shot_at(place), options_, context);
    view.name = path_[place.track].view;
    view.cut = place.cut;
    moment.views.push_back(std::move(view));
  }
  return moment;
}

}  // namespace cull
