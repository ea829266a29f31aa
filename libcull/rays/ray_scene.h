#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "libcull/scene/pose.h"

namespace cull {

inline constexpr uint32_t kNoObject = 0xFFFFFFFF;

/// The points origin + t * direction, for t from `near` to `far`.
struct Ray {
  Eigen::Vector3d origin;
  Eigen::Vector3d direction;
  double near = 0;
  double far = std::numeric_limits<double>::infinity();
};

struct RayHit {
  uint32_t object;
  uint32_t triangle;
  double t;
  bool is_back;  ///< Whether it struck the back of the triangle.
};

enum class Faces : uint8_t {
  rendered,  ///< Backs of single-sided surfaces let the ray through.
  all,
};

class RayMeshes;

/// The rendered objects of a pose, for rays. Alpha masks cut holes and blended surfaces stop
/// nothing. Any number of threads may trace at once.
class RayScene {
 public:
  /// The pose must outlive this. Call `update` before tracing.
  explicit RayScene(const Pose& pose);
  ~RayScene();
  RayScene(const RayScene&) = delete;
  RayScene& operator=(const RayScene&) = delete;

  /// Refits what has changed in the pose. Rays are floats measured from a point within `leeway` of
  /// `eye`, so they are most precise near there.
  void update(const Eigen::Vector3d& eye, double leeway);

  /// The nearest opaque surface.
  [[nodiscard]] std::optional<RayHit> trace(const Ray& ray, Faces faces = Faces::rendered) const;
  /// Whether the ray reaches a rendered face of any surface, blended ones too.
  [[nodiscard]] bool meets_anything(const Ray& ray) const;

  /// The meshes as they are posed now. That is all that ViewRays needs, so it takes no `update`.
  const RayMeshes& posed_meshes();

 private:
  std::unique_ptr<RayMeshes> meshes_;
  std::unique_ptr<class RayWorld> world_;  ///< Made by the first `update`.
};

}  // namespace cull
