#pragma once

#include <Eigen/Geometry>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "libcull/scene/view.h"

namespace cull {

/// A projection as a file states it, before the viewport and the scene fill in the rest.
struct Lens {
  bool orthographic = false;
  double fov_degrees = 60;  ///< Vertical.
  double ortho_height = 0;
  /// Replaces the two above and the viewport's aspect ratio; as `View::window`.
  std::optional<Eigen::AlignedBox2d> window;
  std::optional<double> near;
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
};

/// The shots of one view, in order of time.
struct Track {
  std::string view;
  std::vector<Shot> shots;
};

/// A track for each view. Empty when there is no path.
using Path = std::vector<Track>;

}  // namespace cull
