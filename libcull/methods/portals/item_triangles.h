#pragma once

#include "libcull/methods/portals/polygon.h"
#include "libcull/scene/items.h"
#include "libcull/scene/rendered.h"

namespace cull::portals {

inline bool is_solid(const Pose& pose, uint32_t object) {
  const Material& material = material_of(pose.scene(), object);
  return is_rendered(pose, object) && material.opacity == Opacity::opaque && !material.has_holes;
}

/// Calls `visit(corners, front)` for each of an item's triangles in the world. `front` is a normal
/// of any length, or zero if the triangle is seen from both sides.
template <class Visit>
void for_each_triangle(const Pose& pose, const Items& items, uint32_t item, const Visit& visit) {
  const uint32_t object = items.object_of(item);
  const Shape& shape = pose.shape(object);
  const Mesh& mesh = *shape.mesh;
  const Transform& transform = pose.transform(object);
  const double winding = transform.linear().determinant() < 0 ? -1 : 1;
  const uint32_t first = mesh.cluster_starts[items.cluster_of(item)];
  Polygon corners(3);
  for (const Triangle& triangle :
       std::span(mesh.triangles).subspan(first, items.triangle_count(item))) {
    for (size_t i = 0; i < 3; ++i)
      corners[i] = transform * shape.positions[triangle[i]].cast<double>();
    const Eigen::Vector3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    visit(corners, Eigen::Vector3d((mesh.material.double_sided ? 0 : winding) * normal));
  }
}

}  // namespace cull::portals
