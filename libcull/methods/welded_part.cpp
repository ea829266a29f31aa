#include "libcull/methods/welded_part.h"

#include <meshoptimizer.h>

namespace cull {

WeldedPart::WeldedPart(const Shape& shape, uint32_t cluster) {
  const Mesh& mesh = *shape.mesh;
  std::vector<raster::Point3> corners;
  for (uint32_t i = mesh.cluster_starts[cluster]; i < mesh.cluster_end(cluster); ++i) {
    for (const uint32_t vertex : mesh.triangles[i]) {
      const Eigen::Vector3f& position = shape.positions[vertex];
      corners.push_back({position.x(), position.y(), position.z()});
    }
  }
  triangles.resize(corners.size() / 3);
  uint32_t* const indices = triangles.front().data();
  positions.resize(meshopt_generateVertexRemap(indices, nullptr, corners.size(), corners.data(),
                                               corners.size(), sizeof(raster::Point3)));
  meshopt_remapVertexBuffer(positions.data(), corners.data(), corners.size(),
                            sizeof(raster::Point3), indices);
}

}  // namespace cull
