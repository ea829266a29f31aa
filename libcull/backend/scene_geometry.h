#pragma once

#include <memory>
#include <span>
#include <vector>

#include "libcull/scene/pose.h"
#include "raster/geometry.h"

namespace cull {

/// The shapes of a pose in the forms that culling needs.
class SceneGeometry {
 public:
  explicit SceneGeometry(const Pose& pose);
  SceneGeometry(SceneGeometry&&) = default;
  SceneGeometry& operator=(SceneGeometry&&) = default;

  /// Catches up with the shapes that deform.
  void follow(const Pose& pose);

  [[nodiscard]] const raster::Geometry& geometry(uint32_t shape) const {
    return shapes_[shape].geometry;
  }
  /// Of the smallest sphere around a cluster that has its box's centre.
  [[nodiscard]] float radius(uint32_t shape, uint32_t cluster) const {
    return shapes_[shape].radii[cluster];
  }
  [[nodiscard]] bool is_posed(uint32_t shape) const {
    return !shapes_[shape].unposed_bounds.empty();
  }
  /// A cluster's box before the skin or morph of a posed shape.
  [[nodiscard]] const Eigen::AlignedBox3f& unposed_bounds(uint32_t shape, uint32_t cluster) const {
    return shapes_[shape].unposed_bounds[cluster];
  }

  [[nodiscard]] std::span<const uint32_t> deforming_shapes() const { return deforming_; }
  /// Rises whenever the shape's positions change.
  [[nodiscard]] uint64_t revision(uint32_t shape) const { return shapes_[shape].revision; }
  /// Expires with this, which tells a device when to drop its copy.
  [[nodiscard]] std::weak_ptr<const void> lifetime() const { return lifetime_; }

  /// The cube from -1 to 1.
  static const raster::Geometry& unit_box();

 private:
  struct Prepared {
    raster::Geometry geometry;
    std::vector<float> radii;
    std::vector<Eigen::AlignedBox3f> unposed_bounds;  ///< Only with a skin or morph.
    uint64_t revision = 0;
  };

  std::vector<Prepared> shapes_;
  std::vector<uint32_t> deforming_;
  std::shared_ptr<const void> lifetime_ = std::make_shared<char>();
};

}  // namespace cull
