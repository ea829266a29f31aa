#pragma once

#include <Eigen/Core>
#include <vector>

#include "libcull/analysis/walk_probe.h"
#include "libcull/scene/scene_scale.h"
#include "libcull/scene/timeline_options.h"

namespace cull {

/// A unit vector, from radians around the up axis and above the horizon.
Eigen::Vector3d compass_direction(UpAxis up, double heading, double elevation = 0);

/// A place to stand and a way to look.
struct WalkStation {
  Eigen::Vector3d eye;
  double heading = 0;
  double eye_height = 0;  ///< Above the floor; also the measure of steps and of elbow room.
  double interest = 0;    ///< Rises with the objects in sight and those hidden behind them.
};

/// The room that a walker keeps from every surface, in eye heights.
inline constexpr double kElbowRoom = 0.15;

/// Places on the scene's floors, outside its solids, that are enclosed or have something hidden
/// from them. A scene that is one thing to look at, rather than a place, has few or none.
std::vector<WalkStation> find_stations(const WalkProbe& probe, const SceneScale& scale, UpAxis up);

}  // namespace cull
