#pragma once

#include <Eigen/Core>

#include "libcull/rays/box_tree.h"
#include "libcull/rays/embree.h"
#include "libcull/scene/pose.h"

namespace cull {

/// One shape's hierarchy, which instances refer to. Embree holds its address, so it stays put.
class RayMesh {
 public:
  /// `baked` is applied to the vertices, for a transform that an instance could not invert.
  RayMesh(RTCDevice device, const Shape& shape, const Eigen::Matrix3d& baked);
  RayMesh(const RayMesh&) = delete;
  RayMesh& operator=(const RayMesh&) = delete;

  /// Refits the hierarchy if the shape or the baked transform has changed.
  void follow(const Shape& shape, const Eigen::Matrix3d& baked);

  [[nodiscard]] RTCScene scene() const { return scene_.get(); }
  /// The point of the shape that the vertices are measured from.
  [[nodiscard]] const Eigen::Vector3d& origin() const { return origin_; }
  /// To spare Embree the rays that pass between the parts of a sprawling mesh; see `box_tree`.
  [[nodiscard]] std::span<const BoxSides> boxes() const { return boxes_; }
  [[nodiscard]] const Mesh& mesh() const { return *mesh_; }

  [[nodiscard]] bool is_mirrored() const { return is_mirrored_; }
  /// `alignment` is the dot product of a ray's direction and a hit's normal, in this mesh's space.
  [[nodiscard]] bool is_back(float alignment) const { return (alignment > 0) != is_mirrored_; }

 private:
  void write_vertices(const Shape& shape);

  const Mesh* mesh_;
  Eigen::Matrix3d baked_;
  Eigen::Vector3d origin_ = Eigen::Vector3d::Zero();
  std::vector<BoxSides> boxes_;
  uint64_t revision_ = 0;
  bool is_mirrored_ = false;
  embree::Scene scene_;
  embree::Geometry geometry_;
};

/// A filter that lets rays through the backs of single-sided surfaces.
void reject_culled_faces(const RTCFilterFunctionNArguments* arguments);

}  // namespace cull
