#pragma once

#include "tests/support/random_numbers.h"
#include "tests/support/small_scenes.h"

namespace cull::testing {

inline Material random_material(RandomNumbers& random) {
  Material material{
      .opacity = random.pick({Opacity::opaque, Opacity::opaque, Opacity::masked, Opacity::blended}),
      .double_sided = random.one_in(2)};
  material.has_holes = material.opacity == Opacity::masked || random.one_in(4);
  if (material.opacity == Opacity::opaque) material.has_holes = false;
  if (!material.has_holes) return material;
  raster::AlphaImage image{random.whole(1, 9), random.whole(1, 9)};
  for (int i = 0; i < image.width * image.height; ++i) image.texels.push_back(random.whole(0, 255));
  material.mask = {
      random.one_in(5) ? nullptr : std::make_shared<raster::AlphaImage>(std::move(image)),
      static_cast<raster::Wrap>(random.whole(0, 2)), static_cast<raster::Wrap>(random.whole(0, 2)),
      static_cast<float>(random.real(0.8, 1.2)), static_cast<float>(random.real(0.2, 0.5))};
  return material;
}

inline Eigen::Vector3d random_vector(RandomNumbers& random, double reach) {
  return {random.real(-reach, reach), random.real(-reach, reach), random.real(-reach, reach)};
}

/// Triangles in a unit cube, in two clusters if there are several.
inline Mesh random_soup(RandomNumbers& random, uint32_t triangles, double size) {
  Mesh mesh{.material = random_material(random)};
  for (uint32_t i = 0; i < triangles; ++i) {
    const Eigen::Vector3d centre = random_vector(random, 1);
    for (int corner = 0; corner < 3; ++corner) {
      mesh.positions.emplace_back((centre + random_vector(random, size)).cast<float>());
      if (!mesh.material.has_holes) continue;
      mesh.mask_coordinates.emplace_back(random.real(-3, 3), random.real(-3, 3),
                                         random.real(0.4, 1));
    }
    mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  // Triangles that share vertices fill a batch further than loose ones can.
  for (uint32_t i = 0; triangles > 1 && triangles < 40 && i < 400; ++i) {
    const uint32_t first = 3 * (i % (triangles - 1));
    mesh.triangles.push_back({first, first + 1, first + random.whole(2, 5)});
  }
  if (triangles > 1) mesh.cluster_starts.push_back(triangles / 2);
  return mesh;
}

/// Triangles from under a pixel to far past the guard band, around and through a camera at the
/// origin. Some objects are mirrored, and some stand in the very same place as another.
inline Scene tangled_scene(RandomNumbers& random, int objects) {
  Scene scene;
  for (int i = 0; i < objects; ++i) {
    const bool is_vast = i % 5 == 0;
    const double distance = random.magnitude(0.5, 60);
    Transform place = Transform::Identity();
    place.translate(distance * (random_vector(random, 0.8) - Eigen::Vector3d::UnitZ()));
    place.scale(distance * (is_vast ? random.magnitude(2, 3000) : random.magnitude(0.02, 0.6)) *
                random.pick({1, 1, -1}));
    const Mesh mesh = is_vast
                          ? random_soup(random, 1, 2)
                          : random_soup(random, random.whole(1, 300), random.magnitude(0.02, 0.5));
    add_object(scene, mesh, place);
    if (random.one_in(6)) add_object(scene, mesh, place);
  }
  return scene;
}

}  // namespace cull::testing
