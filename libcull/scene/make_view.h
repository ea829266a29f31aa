#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <optional>

#include "libcull/scene/path.h"
#include "libcull/scene/timeline_options.h"
#include "libcull/scene/view.h"

namespace cull {

/// What fills in for all that a shot leaves unsaid.
struct ViewContext {
  double near = View().near;
  /// What an orthographic view without a far plane must reach. If empty, it reaches 1000.
  Eigen::AlignedBox3d scene_bounds;
  /// The image's right, if the shot looks along its own up.
  Eigen::Vector3d right = Eigen::Vector3d::UnitX();
  int64_t frame = 0;  ///< Picks the jitter.
};

/// Resolves a shot that `check_shot` accepts. The view has no name.
View make_view(const Shot& shot, const TimelineOptions& options, const ViewContext& context = {});

/// The direction to the camera's right; none if it looks along its own up.
std::optional<Eigen::Vector3d> right_of(const Shot& shot, UpAxis default_up);

}  // namespace cull
