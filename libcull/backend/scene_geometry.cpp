#include "libcull/backend/scene_geometry.h"

#include <algorithm>
#include <cmath>

#include "raster/parallel.h"

namespace cull {
namespace {

std::span<const raster::Point3> as_points(std::span<const Eigen::Vector3f> positions) {
  static_assert(sizeof(Eigen::Vector3f) == sizeof(raster::Point3));
  return {reinterpret_cast<const raster::Point3*>(positions.data()), positions.size()};
}

template <class Visit>
void for_each_corner(const Mesh& mesh, size_t cluster, const Visit& visit) {
  const uint32_t end = mesh.cluster_end(cluster);
  for (uint32_t triangle = mesh.cluster_starts[cluster]; triangle < end; ++triangle) {
    for (const uint32_t vertex : mesh.triangles[triangle]) visit(vertex);
  }
}

std::vector<float> cluster_radii(const Shape& shape) {
  std::vector<float> radii(shape.cluster_bounds.size());
  for (size_t cluster = 0; cluster < radii.size(); ++cluster) {
    const Eigen::Vector3d centre = shape.cluster_bounds[cluster].cast<double>().center();
    double squared = 0;
    for_each_corner(*shape.mesh, cluster, [&](uint32_t vertex) {
      squared = std::max(squared, (shape.positions[vertex].cast<double>() - centre).squaredNorm());
    });
    radii[cluster] = static_cast<float>(std::sqrt(squared));
  }
  return radii;
}

std::vector<Eigen::AlignedBox3f> unposed_cluster_bounds(const Mesh& mesh) {
  std::vector<Eigen::AlignedBox3f> boxes(mesh.cluster_starts.size());
  for (size_t cluster = 0; cluster < boxes.size(); ++cluster) {
    for_each_corner(mesh, cluster,
                    [&](uint32_t vertex) { boxes[cluster].extend(mesh.positions[vertex]); });
  }
  return boxes;
}

}  // namespace

SceneGeometry::SceneGeometry(const Pose& pose) : shapes_(pose.shapes().size()) {
  parallel_for(std::ssize(shapes_), 1, [&](int64_t index) {
    const Shape& shape = pose.shapes()[index];
    shapes_[index] = {
        {as_points(shape.positions), shape.mesh->triangles, shape.mesh->cluster_starts},
        cluster_radii(shape),
        {},
        shape.revision};
    if (shape.deforms || shape.positions.data() != shape.mesh->positions.data()) {
      shapes_[index].unposed_bounds = unposed_cluster_bounds(*shape.mesh);
    }
  });
  for (uint32_t index = 0; index < shapes_.size(); ++index) {
    if (pose.shapes()[index].deforms) deforming_.push_back(index);
  }
}

void SceneGeometry::follow(const Pose& pose) {
  parallel_for(std::ssize(deforming_), 1, [&](int64_t i) {
    const Shape& shape = pose.shapes()[deforming_[i]];
    Prepared& prepared = shapes_[deforming_[i]];
    if (prepared.revision == shape.revision) return;
    prepared.geometry.set_positions(as_points(shape.positions));
    prepared.radii = cluster_radii(shape);
    prepared.revision = shape.revision;
  });
}

const raster::Geometry& SceneGeometry::unit_box() {
  static constexpr raster::Point3 kCorners[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                                {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
  static constexpr raster::Indices kTriangles[] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                                   {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                                   {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
  static constexpr uint32_t kOnePart[] = {0};
  static const raster::Geometry box(kCorners, kTriangles, kOnePart);
  return box;
}

}  // namespace cull
