#pragma once

#include <Eigen/Geometry>

namespace cull {

using Transform = Eigen::AffineCompact3d;

/// A transform in parts: scale, then rotate, then translate.
struct Placement {
  Eigen::Vector3d translation = Eigen::Vector3d::Zero();
  Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();  ///< Of any length but 0.
  Eigen::Vector3d scale = Eigen::Vector3d::Ones();

  [[nodiscard]] Transform transform() const {
    Transform result;
    result.linear() = rotation.normalized().toRotationMatrix() * scale.asDiagonal();
    result.translation() = translation;
    return result;
  }
};

/// The axis-aligned box around a transformed box.
inline Eigen::AlignedBox3d box_around(const Transform& transform, const Eigen::AlignedBox3f& box) {
  const Eigen::AlignedBox3d local = box.cast<double>();
  const Eigen::Vector3d centre = transform * local.center();
  const Eigen::Vector3d reach = transform.linear().cwiseAbs() * (local.sizes() / 2);
  return {centre - reach, centre + reach};
}

}  // namespace cull
