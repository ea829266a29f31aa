#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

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

/// A grid of neighbouring rays: the first, and how much origin and direction change from one to the
/// next along a row and down a column.
struct RayPacket {
  static constexpr int kColumns = 8;
  static constexpr int kRows = 4;
  static constexpr int kRays = kColumns * kRows;

  /// Column by column, so that the rays of one register lie close together.
  static constexpr int ray_at(int column, int row) { return column * kRows + row; }

  Ray first;
  std::array<Eigen::Vector3f, 2> origin_steps;
  std::array<Eigen::Vector3f, 2> direction_steps;
  uint32_t active = ~0U;  ///< A bit for each ray.
};

/// The rays of a packet that pass through one blended triangle before anything opaque.
struct BlendedHit {
  uint32_t object;
  uint32_t triangle;
  uint32_t rays;
};

struct PacketHits {
  std::array<uint32_t, RayPacket::kRays> objects;  ///< The nearest opaque one, or kNoObject.
  std::array<uint32_t, RayPacket::kRays> triangles;
  std::vector<BlendedHit> blended;
  /// Kept from one packet to its neighbour, as a guess of the quicker way to trace it.
  bool met_back_faces = false;
};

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
  void trace(const RayPacket& packet, PacketHits& hits) const;

 private:
  std::unique_ptr<class RayWorld> world_;
};

}  // namespace cull
