#pragma once

#include <Eigen/Core>
#include <atomic>
#include <memory>
#include <unordered_map>
#include <vector>

#include "libcull/rays/ray_mesh.h"

namespace cull {

/// Embree's device, and the hierarchy that each object of a pose is an instance of.
class RayMeshes {
 public:
  /// From a mesh's own space to a space with the world's axes.
  struct Instance {
    const RayMesh* mesh;
    Eigen::Matrix3d linear;  ///< Always fit to invert.
    Eigen::Vector3d offset;
  };

  /// The pose must outlive this.
  explicit RayMeshes(const Pose& pose);
  /// Refits what has changed in the pose.
  void follow();

  /// For a rendered object, measured from `origin`.
  [[nodiscard]] Instance instance(uint32_t object, const Eigen::Vector3d& origin) const;

  [[nodiscard]] const Pose& pose() const { return *pose_; }
  [[nodiscard]] RTCDevice device() const { return device_.get(); }
  [[nodiscard]] bool has_sixteen_lanes() const { return has_sixteen_lanes_; }
  void throw_if_failed() const;

 private:
  void bake_if_needed(uint32_t object);

  const Pose* pose_;
  std::atomic<RTCError> error_ = RTC_ERROR_NONE;
  embree::Device device_;
  std::vector<std::unique_ptr<RayMesh>> shared_;  ///< One for each shape in use.
  /// By object, for those whose transform cannot be inverted.
  std::unordered_map<uint32_t, std::unique_ptr<RayMesh>> baked_;
  bool has_sixteen_lanes_ = false;
};

}  // namespace cull
