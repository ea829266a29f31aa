#include "libcull/methods/queries/question.h"

#include <algorithm>
#include <cmath>

#include "libcull/scene/view_geometry.h"

namespace cull::queries {
namespace {

OrientedBox box_at(const Recipe& recipe, const PackedBounds& bounds, uint32_t place) {
  const BoundWords words = bounds.bound(place);
  const Eigen::Matrix<double, 3, 4> bound =
      Eigen::Map<const Eigen::Matrix<float, 3, 4>>(words.data()).cast<double>();
  if (recipe.bounds.shape < BoundShape::sphere) return {bound.col(0), bound.rightCols<3>()};
  return {bound.col(0), bound(0, 1) * Eigen::Matrix3d::Identity()};
}

Eigen::Vector3d world_half_sizes(const OrientedBox& box) {
  return box.half_axes.cwiseAbs().rowwise().sum();
}

}  // namespace

OrientedBox box_around(const Recipe& recipe, const PackedBounds& bounds,
                       std::span<const uint32_t> places) {
  if (places.size() == 1) return box_at(recipe, bounds, places[0]);
  Eigen::AlignedBox3d all;
  for (const uint32_t place : places) {
    if (bounds.triangles(place) == 0) continue;
    const OrientedBox box = box_at(recipe, bounds, place);
    all.extend(box.centre - world_half_sizes(box)).extend(box.centre + world_half_sizes(box));
  }
  return {all.center(), (all.sizes() / 2).asDiagonal()};
}

OrientedBox padded(OrientedBox box, const View& view) {
  // A vertex snaps by 1/256 pixel, and depths within 0.01% are ties.
  const double reach = box.centre.norm() + box.half_axes.colwise().norm().sum();
  const double pixel = std::max(view.window.sizes().x() / view.size.width,
                                view.window.sizes().y() / view.size.height);
  const double margin = std::max(pixel * (view.orthographic ? 1 : reach) / 64,
                                 view.orthographic ? 1e-6 * view.far : 1e-4 * reach);
  Eigen::Matrix3d directions = box.half_axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (directions.col(axis).isZero(0)) {
      directions.col(axis) = directions.col((axis + 1) % 3).cross(directions.col((axis + 2) % 3));
    }
    directions.col(axis).normalize();
  }
  if (!(std::abs(directions.determinant()) > 1e-3)) {
    box.half_axes = Eigen::Matrix3d(world_half_sizes(box).asDiagonal());
    directions.setIdentity();
  }
  // Under shear, a step along an axis moves its face by less than the step.
  box.half_axes += directions * (margin * directions.inverse().rowwise().norm()).asDiagonal();
  return box;
}

double nearest_distance(const OrientedBox& box, const View& view) {
  const Eigen::Vector3d forward = -view.axes.col(2);
  return forward.dot(box.centre) - (box.half_axes.transpose() * forward).lpNorm<1>();
}

bool holds_camera(const OrientedBox& box, const View& view) {
  const OrientedBox grown = padded(box, view);
  if (nearest_distance(grown, view) > view.near) return false;
  const Eigen::Matrix3d to_unit_box = grown.half_axes.inverse();
  const Eigen::AlignedBox2d window = jittered_window(view);
  Eigen::AlignedBox3d picture;
  for (int corner = 0; corner < 4; ++corner) {
    const Eigen::Vector2d lateral =
        window.corner(static_cast<Eigen::AlignedBox2d::CornerType>(corner)) *
        (view.orthographic ? 1 : view.near);
    const Eigen::Vector3d point = view.axes * Eigen::Vector3d(lateral.x(), lateral.y(), -view.near);
    picture.extend(to_unit_box * (point - grown.centre));
  }
  return picture.intersects({-Eigen::Vector3d::Ones(), Eigen::Vector3d::Ones()});
}

void add_strokes(const OrientedBox& box, const View& view, const std::string& legend,
                 Story& story) {
  const auto corner = [&](int index) -> Eigen::Vector3d {
    const Eigen::Vector3d sides(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1);
    return view.eye + box.centre + box.half_axes * sides;
  };
  for (int index = 0; index < 8; ++index) {
    for (const int axis : {1, 2, 4}) {
      if ((index & axis) != 0) continue;
      story.strokes.push_back({.points = {corner(index), corner(index | axis)}, .legend = legend});
    }
  }
}

}  // namespace cull::queries
