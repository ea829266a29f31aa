#pragma once

#include <Eigen/Core>
#include <atomic>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "libcull/rays/embree.h"
#include "libcull/rays/ray_mesh.h"

namespace cull {

/// Keeps Embree's scenes in step with a pose. An instance's geometry id is its object's id.
class RayWorld {
 public:
  struct Instance {
    RTCGeometry geometry = nullptr;  ///< Owned by its scene; null for a proxy.
    const RayMesh* mesh = nullptr;
    Eigen::Matrix3f local_from_world;
  };

  explicit RayWorld(const Pose& pose);
  void update(const Eigen::Vector3d& eye, double leeway);

  [[nodiscard]] RTCScene opaque() const { return opaque_.get(); }
  /// Null if nothing is blended.
  [[nodiscard]] RTCScene blended() const { return blended_.get(); }
  [[nodiscard]] const Instance& instance(uint32_t object) const { return instances_[object]; }
  [[nodiscard]] bool has_sixteen_lanes() const { return has_sixteen_lanes_; }
  /// The point of the world that Embree's coordinates are measured from.
  [[nodiscard]] const Eigen::Vector3d& anchor() const { return *anchor_; }

 private:
  [[nodiscard]] embree::Scene new_top_scene() const;
  void place(uint32_t object);
  void throw_if_failed() const;

  const Pose* pose_;
  std::atomic<RTCError> error_ = RTC_ERROR_NONE;
  embree::Device device_;
  std::vector<std::unique_ptr<RayMesh>> meshes_;  ///< One for each shape in use.
  std::unordered_map<uint32_t, std::unique_ptr<RayMesh>> baked_meshes_;  ///< By object.
  embree::Scene opaque_;
  embree::Scene blended_;
  std::vector<Instance> instances_;
  std::optional<Eigen::Vector3d> anchor_;
  bool has_sixteen_lanes_ = false;
};

}  // namespace cull
