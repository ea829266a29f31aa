#pragma once

#include "libcull/scene/pose.h"

namespace cull {

inline const Roles& roles_of(const Scene& scene, uint32_t object) {
  return scene.nodes[scene.objects[object].node].roles;
}

inline const Material& material_of(const Scene& scene, uint32_t object) {
  return scene.meshes[scene.objects[object].mesh].material;
}

inline bool is_blended(const Scene& scene, uint32_t object) {
  return material_of(scene, object).opacity == Opacity::blended;
}

/// Whether the object is part of the picture in this frame. A proxy never is.
inline bool is_rendered(const Pose& pose, uint32_t object) {
  return pose.is_present(object) && !roles_of(pose.scene(), object).proxy;
}

}  // namespace cull
