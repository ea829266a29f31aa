#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <optional>

#include "libcull/scene/scene.h"

namespace cull {

/// What a scene draws at one time, at the finest level of detail.
struct SceneSummary {
  uint64_t objects = 0;
  uint64_t triangles = 0;       ///< Instances counted.
  Eigen::AlignedBox3d bounds;   ///< Tight around the posed triangles; empty if there are none.
  uint64_t absent_objects = 0;  ///< Not counted above: coarser levels and hidden nodes.
  uint64_t meshes = 0;
  uint64_t cameras = 0;
  double duration = 0;
  uint64_t skipped_primitives = 0;
};

/// Without a time, the scene is as its animations start.
SceneSummary summarize(const Scene& scene, std::optional<double> time = std::nullopt);

}  // namespace cull
