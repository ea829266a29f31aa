#pragma once

#include <Eigen/Geometry>
#include <span>
#include <vector>

#include "libcull/scene/items.h"
#include "libcull/scene/pose.h"

namespace cull {

/// A box in the world whose axes are orthonormal, even if it is flat.
struct RightBox {
  /// Around the points, with axes that follow those of a transform as far as they can.
  static RightBox around(std::span<const Eigen::Vector3d> points, const Eigen::Matrix3d& linear);
  static RightBox of_item(const Pose& pose, const Items& items, uint32_t item);
  static RightBox of(const Eigen::AlignedBox3d& box) {
    return {box.center(), Eigen::Matrix3d::Identity(), box.sizes() / 2};
  }

  /// A bit of `index` for each axis.
  [[nodiscard]] Eigen::Vector3d corner(int index) const;
  /// How far it extends from its centre along a unit vector.
  [[nodiscard]] double reach(const Eigen::Vector3d& direction) const {
    return (axes.transpose() * direction).cwiseAbs().dot(half_sizes);
  }
  [[nodiscard]] Eigen::AlignedBox3d bounds() const;
  /// The least t from 0 at which origin + t * direction is in it; infinite if there is none.
  [[nodiscard]] double entry(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const;
  /// One line that runs along every edge.
  [[nodiscard]] std::vector<Eigen::Vector3d> wireframe() const;

  Eigen::Vector3d centre;
  Eigen::Matrix3d axes;
  Eigen::Vector3d half_sizes;
};

}  // namespace cull
