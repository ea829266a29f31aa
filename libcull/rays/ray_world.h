#pragma once

#include <Eigen/Core>
#include <optional>
#include <vector>

#include "libcull/rays/ray_meshes.h"

namespace cull {

/// Embree's hierarchies over all the objects, for rays that start anywhere. An instance's geometry
/// id is its object's id.
class RayWorld {
 public:
  struct Instance {
    RTCGeometry geometry = nullptr;  ///< Owned by its scene; null for a proxy.
    const RayMesh* mesh = nullptr;
    Eigen::Matrix3f local_from_world;
  };

  explicit RayWorld(const RayMeshes& meshes);
  /// The meshes must have followed the pose.
  void update(const Eigen::Vector3d& eye, double leeway);

  [[nodiscard]] RTCScene opaque() const { return opaque_.get(); }
  [[nodiscard]] RTCScene blended() const { return blended_.get(); }
  [[nodiscard]] const Instance& instance(uint32_t object) const { return instances_[object]; }
  /// The point of the world that Embree's coordinates are measured from.
  [[nodiscard]] const Eigen::Vector3d& anchor() const { return *anchor_; }

 private:
  void place(uint32_t object);

  const RayMeshes* meshes_;
  embree::Scene opaque_;
  embree::Scene blended_;
  std::vector<Instance> instances_;
  std::optional<Eigen::Vector3d> anchor_;
};

}  // namespace cull
