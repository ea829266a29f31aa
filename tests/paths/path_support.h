#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <Eigen/Geometry>
#include <string>

#include "libcull/scene/scene.h"
#include "tests/support/refusal.h"

namespace cull::testing {

using Eigen::Vector2d;
using Eigen::Vector3d;
using ::testing::AllOf;
using ::testing::HasSubstr;

template <class Expression>
auto is_near(const Expression& expression, double tolerance = 1e-12) {
  using Vector = Eigen::Vector<double, Expression::SizeAtCompileTime>;
  return ::testing::Truly([expected = Vector(expression), tolerance](const Vector& actual) {
    return (actual - expected).norm() <= tolerance;
  });
}

/// Adds a flat object whose box is a cube.
inline void add_cube_sized(Scene& scene, const Vector3d& centre, double side) {
  if (scene.meshes.empty()) {
    scene.meshes.push_back({{{-0.5, -0.5, -0.5}, {0.5, -0.5, 0.5}, {0.5, 0.5, 0.5}}, {{0, 1, 2}}});
  }
  scene.objects.push_back({.node = static_cast<uint32_t>(scene.nodes.size())});
  scene.nodes.push_back({.local = Transform(Eigen::Translation3d(centre) * Eigen::Scaling(side))});
}

}  // namespace cull::testing
