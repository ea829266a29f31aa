// Meshes for small scenes. Those that take a view are placed by pixel and by distance along the
// view axis, in the camera's own space, and face the camera.
#pragma once

#include <span>

#include "libcull/scene/mesh.h"
#include "libcull/scene/placement.h"
#include "libcull/scene/view.h"

namespace cull::faults {

/// Pixel (0, 0) reaches from 0 to 1.
using PixelBox = Eigen::AlignedBox2d;

inline PixelBox pixel_box(double left, double top, double right, double bottom) {
  return {Eigen::Vector2d(left, top), Eigen::Vector2d(right, bottom)};
}

inline PixelBox whole_pixel(int column, int row) {
  return pixel_box(column, row, column + 1, row + 1);
}

/// Around one MSAA sample and no other; the whole pixel if that has only one.
PixelBox around_sample(const View& view, int column, int row, int sample);
/// The viewport with a border, so that no rounding lets the sky in.
PixelBox whole_image(const View& view);

/// From the camera's space to the world.
Transform camera_transform(const View& view);
Eigen::Vector3d point_at(const View& view, const Eigen::Vector2d& pixel, double distance);

void add_card(Mesh& mesh, const View& view, const PixelBox& pixels, double distance);
Mesh card(const View& view, const PixelBox& pixels, double distance);
/// Over the whole image but for the holes.
Mesh wall(const View& view, double distance, std::span<const PixelBox> holes = {});

/// These make a card that only looks solid: open in its middle half, blended, or facing away.
Mesh as_fence(Mesh card);
Mesh as_glass(Mesh card);
Mesh facing_away(Mesh card);

Mesh box(const Eigen::Vector3f& corner, const Eigen::Vector3f& opposite);
/// About the origin.
Mesh ball(float radius, int sides);

}  // namespace cull::faults
