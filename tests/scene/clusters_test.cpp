#include "libcull/scene/clusters.h"

#include <algorithm>
#include <set>

#include "libcull/scene/validate.h"
#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Scene scene_of_grid(uint32_t side) {
  Scene scene = scene_of_triangles(1);
  Mesh& mesh = scene.meshes[0] = {};
  for (uint32_t y = 0; y < side; ++y) {
    for (uint32_t x = 0; x < side; ++x) {
      mesh.positions.emplace_back(x, y, 0);
      const uint32_t here = y * side + x;
      if (x == 0 || y == 0) continue;
      mesh.triangles.push_back({here, here - 1, here - side});
      mesh.triangles.push_back({here - 1, here - side - 1, here - side});
    }
  }
  return scene;
}

TEST(Clusters, KeepEveryTriangleAndItsWindingWithinTheSizes) {
  Scene scene = scene_of_grid(40);
  const Mesh& mesh = scene.meshes[0];
  const std::multiset before(mesh.triangles.begin(), mesh.triangles.end());
  split_into_clusters(scene);
  validate(scene);
  EXPECT_EQ(std::multiset(mesh.triangles.begin(), mesh.triangles.end()), before);
  EXPECT_LT(count_clusters(scene), before.size() / 64);
  for (size_t cluster = 0; cluster < mesh.cluster_starts.size(); ++cluster) {
    std::set<uint32_t> vertices;
    for (uint32_t i = mesh.cluster_starts[cluster]; i < mesh.cluster_end(cluster); ++i) {
      vertices.insert(mesh.triangles[i].begin(), mesh.triangles[i].end());
    }
    EXPECT_LE(vertices.size(), kClusterVertices);
    EXPECT_LE(mesh.cluster_end(cluster) - mesh.cluster_starts[cluster], kClusterTriangles);
  }
}

TEST(Clusters, OfTheUserKeepTheirNumbersAndAreNotSplit) {
  Scene scene = scene_of_grid(40);
  Mesh& mesh = scene.meshes[0];
  const Triangle chosen = mesh.triangles[7];
  std::vector<uint32_t> numbers(mesh.triangles.size(), 1);
  numbers[7] = 0;
  set_clusters(mesh, numbers);
  split_into_clusters(scene);
  EXPECT_THAT(mesh.cluster_starts, ElementsAre(0, 1));
  EXPECT_EQ(mesh.triangles[0], chosen);

  std::ranges::fill(numbers, 0);
  set_clusters(mesh, numbers);
  split_into_clusters(scene);
  EXPECT_THAT(mesh.cluster_starts, ElementsAre(0));
}

TEST(Clusters, OfTheUserMustCoverTheMeshWithoutGaps) {
  Mesh mesh = scene_of_grid(2).meshes[0];
  EXPECT_THAT(refusal_of([&] { set_clusters(mesh, std::vector<uint32_t>{0}); }),
              HasSubstr("1 cluster numbers were given for 2 triangles"));
  EXPECT_THAT(refusal_of([&] { set_clusters(mesh, std::vector<uint32_t>{0, 2}); }),
              HasSubstr("cluster 1 has no triangles"));
}

}  // namespace
}  // namespace cull::testing
