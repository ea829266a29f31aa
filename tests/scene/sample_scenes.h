#pragma once

#include <gmock/gmock.h>

#include <string>

#include "libcull/scene/pose.h"
#include "libcull/scene/scene.h"
#include "tests/support/refusal.h"

namespace cull::testing {

/// The unit right triangle in the plane z = 0, facing +Z.
inline Mesh unit_triangle() {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}};
}

/// Nodes without parents, each drawing that triangle.
inline Scene scene_of_triangles(uint32_t count) {
  Scene scene{.meshes = {unit_triangle()}, .nodes = std::vector<Node>(count)};
  for (uint32_t node = 0; node < count; ++node) scene.objects.push_back({.node = node});
  return scene;
}

/// From the origin to `end`, in the first second.
inline Curve slide_to(const Eigen::Vector3f& end) {
  return {.times = {0, 1}, .values = {0, 0, 0, end.x(), end.y(), end.z()}};
}

inline Eigen::Vector3d world_vertex(const Pose& pose, uint32_t object, uint32_t vertex) {
  return pose.transform(object) * pose.shape(object).positions[vertex].cast<double>();
}

inline auto is_at(double x, double y, double z) {
  using ::testing::DoubleNear;
  constexpr double kTolerance = 1e-5;
  return ::testing::ResultOf(
      [](const auto& point) { return std::vector<double>{point.x(), point.y(), point.z()}; },
      ::testing::ElementsAre(DoubleNear(x, kTolerance), DoubleNear(y, kTolerance),
                             DoubleNear(z, kTolerance)));
}

}  // namespace cull::testing
