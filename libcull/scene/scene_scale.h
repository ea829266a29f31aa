#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "libcull/scene/pose.h"

namespace cull {

/// How large a scene is, as seen from within: files do not state their unit.
struct SceneScale {
  /// Around the objects, leaving out backdrops such as a sky dome or an endless ground.
  Eigen::AlignedBox3d level;
  double typical_size = 0;  ///< The median diagonal of an object's box; 0 without objects.
  /// The boxes of objects within the level, spread evenly over their ids; a few thousand at most.
  std::vector<Eigen::AlignedBox3d> sample;
};

SceneScale scene_scale(const Pose& pose);

/// The near distance of a camera that states none: 0.1 for a scene that could be in metres, and
/// else the power of ten that suits its scale.
double default_near(const SceneScale& scale);
double default_near(const Pose& pose);

}  // namespace cull
