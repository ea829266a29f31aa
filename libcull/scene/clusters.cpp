#include "libcull/scene/clusters.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

#include "libcull/scene/input_limits.h"
#include "libcull/scene/parallel_jobs.h"

namespace cull {
namespace {

void split_into_meshlets(Mesh& mesh) {
  const size_t index_count = 3 * mesh.triangles.size();
  const size_t most = meshopt_buildMeshletsBound(index_count, kClusterVertices, kClusterTriangles);
  std::vector<meshopt_Meshlet> meshlets(most);
  std::vector<uint32_t> vertices(most * kClusterVertices);
  std::vector<uint8_t> corners(most * kClusterTriangles * 3);
  constexpr float kConeWeight = 0;  // Nothing here culls by normal cone, so compactness is all.
  meshlets.resize(meshopt_buildMeshlets(
      meshlets.data(), vertices.data(), corners.data(), mesh.triangles.front().data(), index_count,
      mesh.positions.front().data(), mesh.positions.size(), sizeof(Eigen::Vector3f),
      kClusterVertices, kClusterTriangles, kConeWeight));

  mesh.triangles.clear();
  mesh.cluster_starts.clear();
  for (const meshopt_Meshlet& meshlet : meshlets) {
    mesh.cluster_starts.push_back(static_cast<uint32_t>(mesh.triangles.size()));
    const uint32_t* vertex = &vertices[meshlet.vertex_offset];
    const uint8_t* corner = &corners[meshlet.triangle_offset];
    for (uint32_t triangle = 0; triangle < meshlet.triangle_count; ++triangle, corner += 3) {
      mesh.triangles.push_back({vertex[corner[0]], vertex[corner[1]], vertex[corner[2]]});
    }
  }
}

}  // namespace

void split_into_clusters(Scene& scene) {
  parallel_jobs(scene.meshes.size(), [&](size_t index) {
    Mesh& mesh = scene.meshes[index];
    if (mesh.cluster_starts.size() == 1 && !mesh.stays_whole) split_into_meshlets(mesh);
  });
  kItemLimit.check(count_clusters(scene));
}

void set_clusters(Mesh& mesh, std::span<const uint32_t> cluster_of_triangle) {
  if (cluster_of_triangle.size() != mesh.triangles.size()) {
    throw InputError("{} cluster numbers were given for {} triangles", cluster_of_triangle.size(),
                     mesh.triangles.size());
  }
  std::vector<uint32_t> order(mesh.triangles.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return cluster_of_triangle[index]; });

  std::vector<Triangle> triangles;
  std::vector<uint32_t> starts;
  for (const uint32_t index : order) {
    const uint32_t cluster = cluster_of_triangle[index];
    if (cluster > starts.size()) throw InputError("cluster {} has no triangles", starts.size());
    if (cluster == starts.size()) starts.push_back(static_cast<uint32_t>(triangles.size()));
    triangles.push_back(mesh.triangles[index]);
  }
  mesh.stays_whole = starts.size() == 1;
  mesh.triangles = std::move(triangles);
  mesh.cluster_starts = std::move(starts);
}

uint64_t count_clusters(const Scene& scene) {
  uint64_t count = 0;
  for (const Object& object : scene.objects) {
    count += scene.meshes[object.mesh].cluster_starts.size();
  }
  return count;
}

}  // namespace cull
