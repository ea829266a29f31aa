#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "libcull/scene/presence.h"
#include "libcull/scene/scene.h"
#include "libcull/scene/view.h"

namespace cull {

/// A mesh with its vertices as they are now. Rigid objects share one for each mesh; a skinned or
/// morphed object has its own.
struct Shape {
  const Mesh* mesh = nullptr;
  std::span<const Eigen::Vector3f> positions;
  std::vector<Eigen::AlignedBox3f> cluster_bounds;  ///< Tight around each cluster's triangles.
  bool deforms = false;                             ///< Whether time can change the positions.
  uint64_t revision = 0;                            ///< Rises whenever it does.
  Eigen::AlignedBox3f bounds;                       ///< Around all the clusters.
};

/// A scene's objects at one time. It starts at rest, with the finest level of detail, and the
/// scene must be valid and outlive it. A copy is independent of the original.
/// Posing throws InputError if it takes something past kLargestCoordinate.
class Pose {
 public:
  explicit Pose(const Scene& scene);

  void set_time(double seconds);
  /// Chooses among levels of detail by their size in this view.
  void choose_detail(const View& view);

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] double time() const { return time_.value_or(0); }
  [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }
  [[nodiscard]] uint32_t shape_index(uint32_t object) const { return shape_indices_[object]; }
  [[nodiscard]] const Shape& shape(uint32_t object) const { return shapes_[shape_index(object)]; }
  /// From the shape's positions to the world. A negative determinant flips the winding.
  [[nodiscard]] const Transform& transform(uint32_t object) const { return transforms_[object]; }
  /// False for an object that this frame does not hold, such as a level of detail not chosen.
  [[nodiscard]] bool is_present(uint32_t object) const { return present_[object] != 0; }
  [[nodiscard]] bool is_shown(uint32_t node) const { return presence_.is_shown(node); }
  /// The objects, ascending, whose transform, shape or presence can differ between frames.
  [[nodiscard]] std::span<const uint32_t> changing_objects() const { return changing_; }
  /// Whether time can change the object's transform or shape.
  [[nodiscard]] bool moves(uint32_t object) const { return moves_[object] != 0; }

  [[nodiscard]] const Transform& node_transform(uint32_t node) const { return world_[node]; }
  /// Around the boxes of the objects present; quick, but not tight under rotation.
  [[nodiscard]] Eigen::AlignedBox3d loose_bounds() const;

 private:
  struct MovingNode {
    uint32_t node = 0;
    const NodeMotion* motion = nullptr;  ///< Null if only its parent moves it.
  };

  /// A shape that one node skins or morphs.
  struct Deformation {
    uint32_t shape = 0;
    uint32_t node = 0;
    const Curve* weight_curve = nullptr;
    /// Replaced rather than overwritten, so that the spans in a copied pose stay true.
    std::shared_ptr<const std::vector<Eigen::Vector3f>> positions;
  };

  void make_shapes(std::span<const NodeMotion* const> motions, std::span<const uint8_t> moving);
  void place_node(uint32_t node, const Transform& local);
  void place_object(uint32_t object);
  void deform(Deformation& deformation);
  void update_presence();

  const Scene* scene_;
  std::vector<Transform> world_;
  std::vector<Shape> shapes_;
  std::vector<uint32_t> shape_indices_;
  std::vector<Transform> transforms_;
  std::vector<uint8_t> present_;
  std::vector<uint32_t> changing_;
  std::vector<uint8_t> moves_;
  std::vector<MovingNode> moving_nodes_;  ///< Parents first.
  std::vector<Deformation> deformations_;
  Presence presence_;
  std::vector<Eigen::AlignedBox3d> detail_bounds_;  ///< For each group; empty when out of date.
  std::optional<double> time_;
};

}  // namespace cull
