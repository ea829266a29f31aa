// Scenes whose answers can be worked out by hand. The camera is at the origin and looks down -Z,
// so with 64x64 pixels and 90 degrees, column = 32 + 32 x / d and row = 32 - 32 y / d.
#pragma once

#include <string>

#include "libcull/scene/scene.h"
#include "libcull/scene/view.h"

namespace cull::testing {

inline View square_view(int side = 64) {
  return {.size = {side, side}, .texture_size = {side, side}};
}

/// From -1 to 1 in x and y, facing +Z.
inline Mesh unit_square(Material material = {}) {
  Mesh mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .triangles = {{0, 1, 2}, {0, 2, 3}},
            .material = std::move(material)};
  if (mesh.material.has_holes) mesh.mask_coordinates = {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
  return mesh;
}

/// From -1 to 1, facing outward.
inline Mesh unit_cube() {
  Mesh mesh{.triangles = {{0, 2, 3},
                          {0, 3, 1},
                          {4, 5, 7},
                          {4, 7, 6},
                          {0, 1, 5},
                          {0, 5, 4},
                          {2, 6, 7},
                          {2, 7, 3},
                          {0, 4, 6},
                          {0, 6, 2},
                          {1, 3, 7},
                          {1, 7, 5}}};
  for (int i = 0; i < 8; ++i)
    mesh.positions.emplace_back(i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1);
  return mesh;
}

/// Returns the object's id.
inline uint32_t add_object(Scene& scene, Mesh mesh, const Transform& transform,
                           std::string name = "") {
  scene.objects.push_back({.node = static_cast<uint32_t>(scene.nodes.size()),
                           .mesh = static_cast<uint32_t>(scene.meshes.size())});
  scene.meshes.push_back(std::move(mesh));
  scene.nodes.push_back({.name = std::move(name), .local = transform});
  return scene.objects.size() - 1;
}

struct PixelRect {
  double left;
  double top;
  double right;
  double bottom;
};

/// Puts the unit square over these pixels of `square_view()`.
inline Transform over_pixels(const PixelRect& rect, double distance) {
  const double unit = distance / 32;
  Transform transform = Transform::Identity();
  transform.translate(Eigen::Vector3d(((rect.left + rect.right) / 2 - 32) * unit,
                                      (32 - (rect.top + rect.bottom) / 2) * unit, -distance));
  return transform.scale(
      Eigen::Vector3d((rect.right - rect.left) / 2 * unit, (rect.bottom - rect.top) / 2 * unit, 1));
}

inline uint32_t add_wall(Scene& scene, const PixelRect& rect, double distance,
                         Material material = {}) {
  return add_object(scene, unit_square(std::move(material)), over_pixels(rect, distance));
}

}  // namespace cull::testing
