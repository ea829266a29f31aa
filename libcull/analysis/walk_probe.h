#pragma once

#include <Eigen/Geometry>
#include <optional>
#include <vector>

#include "libcull/rays/ray_scene.h"
#include "libcull/scene/pose.h"

namespace cull {

/// What a walk needs to know about the space in a scene, at any time of its animation.
class WalkProbe {
 public:
  /// The pose must outlive the probe. Rays are most precise near `centre`.
  WalkProbe(const Pose& pose, const Eigen::Vector3d& centre);

  /// Around everything, at all times.
  [[nodiscard]] const Eigen::AlignedBox3d& bounds() const { return bounds_; }
  /// Around all that moves, at all times.
  [[nodiscard]] const Eigen::AlignedBox3d& moving_bounds() const { return moving_bounds_; }

  /// The nearest opaque surface. With a direction of length 1, its t is a distance.
  [[nodiscard]] std::optional<RayHit> look(const Eigen::Vector3d& from,
                                           const Eigen::Vector3d& direction,
                                           Faces faces = Faces::rendered) const {
    return rays_.trace({from, direction}, faces);
  }
  /// Whether a renderer would show anything along the ray, be it only glass.
  [[nodiscard]] bool shows_anything(const Ray& ray) const;
  /// Whether a ball can go from one point to the other without touching anything.
  [[nodiscard]] bool can_pass(const Eigen::Vector3d& from, const Eigen::Vector3d& to,
                              double radius) const;

 private:
  void sweep_moving_objects(const Pose& start);
  [[nodiscard]] bool is_blocked(const Eigen::Vector3d& a, const Eigen::Vector3d& b) const;

  RayScene rays_;
  Eigen::AlignedBox3d bounds_;
  Eigen::AlignedBox3d moving_bounds_;
  std::vector<Eigen::AlignedBox3d> sweeps_;  ///< Together, everywhere that moving objects go.
};

}  // namespace cull
