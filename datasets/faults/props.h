#pragma once

#include <optional>
#include <span>
#include <string>

#include "libcull/scene/scene.h"

namespace cull::faults {

/// An object of a small scene, with all that moves or deforms it.
struct Prop {
  std::string name;
  Mesh mesh;
  Transform transform = Transform::Identity();
  Roles roles;
  std::optional<Eigen::Vector3f> skin_shift;  ///< Moves the mesh in its own space, by a joint.
  std::optional<float> vanishes_at;
  Eigen::Vector3f velocity = Eigen::Vector3f::Zero();  ///< From kActionStart on.
  uint32_t copies = 1;                                 ///< Instances, all in one place.
};

/// Nothing moves before this time, so that frames can be added for a recipe to settle.
inline constexpr float kActionStart = 1;

/// Each prop becomes the node of the same index.
Scene scene_of(std::span<const Prop> props);

inline Transform moved_to(const Eigen::Vector3d& position) {
  return Transform(Eigen::Translation3d(position));
}

}  // namespace cull::faults
