#pragma once

#include <Eigen/Core>
#include <optional>

#include "libcull/scene/path.h"

namespace cull {

/// A camera as an engine holds it: clip = projection * view * point.
struct EngineCamera {
  Eigen::Matrix4d view = Eigen::Matrix4d::Identity();
  Eigen::Matrix4d projection = Eigen::Matrix4d::Identity();

  bool clip_y_down = false;  ///< Whether clip +Y is the image's bottom, as in Vulkan.
  double clip_z_min = 0;     ///< 0, or -1 for OpenGL.
  /// A perspective matrix shows this by itself. An orthographic one is taken to have standard
  /// depth if that puts its near plane in front of the eye, and else needs this.
  std::optional<bool> reverse_depth;
};

/// The shot that puts every point on the same pixel and clips at the same planes. Throws
/// InputError for matrices that no shot can stand for, and says why.
Shot shot_from(const EngineCamera& camera);

}  // namespace cull
