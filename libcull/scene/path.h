#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libcull/scene/input_limits.h"
#include "libcull/scene/view.h"

namespace cull {

inline constexpr Limit kPathRowLimit{kFrameLimit.most, "path rows"};
inline constexpr Limit kViewLimit{256, "views"};

/// A projection as a file states it, before the viewport and the scene fill in the rest.
struct Lens {
  bool orthographic = false;
  double fov_degrees = 60;  ///< Vertical.
  double ortho_height = 0;
  /// Replaces the two above and the viewport's aspect ratio; as `View::window`.
  std::optional<Eigen::AlignedBox2d> window;
  std::optional<double> near;  ///< May be 0 or less if orthographic.
  double far = std::numeric_limits<double>::infinity();
};

/// Where one camera is at one time: a row of a path.
struct Shot {
  double time = 0;
  Eigen::Vector3d eye = Eigen::Vector3d::Zero();
  Eigen::Vector3d target = -Eigen::Vector3d::UnitZ();
  std::optional<Eigen::Vector3d> up;
  Lens lens;
  bool cut = false;
  bool mirrored = false;  ///< Swaps the image's left and right.

  /// These replace the run's options.
  std::optional<Size> size;
  std::optional<double> render_scale;
  std::optional<Eigen::Vector2d> jitter;

  uint32_t line = 0;  ///< In the path file, for messages; 0 if there is none.
};

/// The shots of one view, in order of time.
struct Track {
  std::string view;
  std::vector<Shot> shots;
};

/// A track for each view. Empty when there is no path.
using Path = std::vector<Track>;

/// Throws InputError if the shot at `index` is no camera, or is earlier than the one before it.
/// The message gives the cause, and the caller the place.
void check_shot(std::span<const Shot> shots, size_t index);

/// The pixels that a viewport has under a render scale. Throws InputError if either is unusable.
Size scaled_size(Size viewport, double render_scale);

/// The shot `fraction` of the way from one to the next. Eye, target, up and the lens's numbers
/// move linearly; what cannot, such as the viewport or the kind of lens, stays as in `from`.
Shot shot_between(const Shot& from, const Shot& to, double fraction,
                  const Eigen::Vector3d& default_up);

/// A shot along a unit direction, with a target far enough away to keep it precise.
Shot shot_along(const Eigen::Vector3d& eye, const Eigen::Vector3d& forward);

}  // namespace cull
