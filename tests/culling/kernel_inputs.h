// Random depth images, views and bounds for the kernels, with the awkward cases made common.
#pragma once

#include <Eigen/Geometry>
#include <memory>

#include "libcull/backend/packed_bounds.h"
#include "libcull/scene/view_geometry.h"
#include "raster/target.h"
#include "tests/support/random_numbers.h"

namespace cull::testing {

inline Eigen::Vector3d random_vector(RandomNumbers& random) {
  return Eigen::Vector3d{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
}

inline Eigen::Matrix3d random_rotation(RandomNumbers& random) {
  const double angle = random.real(0, 6.3);
  return Eigen::AngleAxisd(angle, random_vector(random).normalized()).toRotationMatrix();
}

inline View random_view(RandomNumbers& random, int largest_side) {
  View view;
  view.size = view.texture_size = {random.whole(1, largest_side), random.whole(1, largest_side)};
  view.samples = random.pick({1, 1, 1, 4});
  if (!random.one_in(3)) view.axes = random_rotation(random);
  view.orthographic = random.one_in(4);
  if (view.orthographic || random.one_in(3)) view.far = 200;
  const double half = view.orthographic ? 10 : random.real(0.3, 1.5);
  view.window = {Eigen::Vector2d(-half, -half), Eigen::Vector2d(half, half)};
  if (random.one_in(3)) view.window.translate(half * random_vector(random).head<2>());
  if (random.one_in(3)) view.jitter = random_vector(random).head<2>() / 2;
  return view;
}

inline double depth_at_distance(const View& view, double distance) {
  const auto [scale, offset] = depth_mapping(view);
  return (view.orthographic ? scale * distance : scale / distance) + offset;
}

/// The distances at which `random_depth` has its walls.
inline double wall_distance(RandomNumbers& random) {
  return random.pick({2.0, 5.0, 7.0, 12.5, 30.0});
}

/// Overlapping walls, with pinholes of sky here and there and on the last row and column.
inline std::shared_ptr<raster::Target> random_depth(RandomNumbers& random, const View& view) {
  auto target = std::make_shared<raster::Target>(viewport_of(view));
  const auto [width, height] = view.size;
  for (int wall = 0; wall < 5; ++wall) {
    const auto depth = static_cast<float>(depth_at_distance(view, wall_distance(random)));
    const int left = wall == 0 ? 0 : random.whole(0, width - 1);
    const int top = wall == 0 ? 0 : random.whole(0, height - 1);
    const int right = wall == 0 ? width : random.whole(left + 1, width);
    const int bottom = wall == 0 ? height : random.whole(top + 1, height);
    for (int row = 0; row < view.samples * (bottom - top); ++row) {
      float* start =
          target->depths() + target->index(0, top + row / view.samples, row % view.samples);
      std::fill(start + left, start + right, depth);
    }
  }
  for (int hole = 0; hole < 6 && width * height > 16; ++hole) {
    const int x = hole == 0 ? width - 1 : random.whole(0, width - 1);
    const int y = hole == 1 ? height - 1 : random.whole(0, height - 1);
    target->depths()[target->index(x, y, random.whole(0, view.samples - 1))] = 0;
  }
  return target;
}

/// The centre, then three half axes.
using Box = Eigen::Matrix<double, 3, 4>;

/// Of any size around the frustum: some flat, some lying on a wall with a side on a sample.
inline Box random_box(RandomNumbers& random, const View& view) {
  const bool lies_on_wall = random.one_in(4);
  const double distance = lies_on_wall ? wall_distance(random) : random.magnitude(0.05, 150);
  Eigen::Vector2d pixel{random.real(-0.1, 1.1) * view.size.width,
                        random.real(-0.1, 1.1) * view.size.height};
  const double spread = view.orthographic ? 1 : distance;
  const double pixel_size = spread * view.window.sizes().x() / view.size.width;
  const double size = spread * view.window.sizes().x() * random.magnitude(0.002, 0.5);
  Eigen::Vector3d half_sizes = size * random_vector(random).cwiseAbs();
  if (lies_on_wall || random.one_in(5)) half_sizes.z() = 0;
  if (lies_on_wall) {
    pixel = pixel.array().floor() + 0.5;
    half_sizes.x() = std::round(half_sizes.x() / pixel_size) * pixel_size;
  }
  const Eigen::Vector2d lateral = spread * window_point(view, pixel);
  Box box;
  box.col(0) = view.axes * Eigen::Vector3d(lateral.x(), lateral.y(), -distance);
  box.rightCols<3>() =
      (lies_on_wall ? view.axes : random_rotation(random)) * half_sizes.asDiagonal();
  if (!lies_on_wall && random.one_in(8)) box.col(1) += box.col(2);  // Sheared.
  return box;
}

inline BoundWords words_of(const Box& box, bool as_sphere) {
  BoundWords words{};
  Eigen::Map<Eigen::Matrix<float, 3, 4>> matrix(words.data());
  matrix = box.cast<float>();
  if (as_sphere) {
    matrix.rightCols<3>().setZero();
    words[3] = static_cast<float>(box.col(1).norm());
  }
  return words;
}

}  // namespace cull::testing
