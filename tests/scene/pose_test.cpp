#include "libcull/scene/pose.h"

#include "libcull/scene/summary.h"
#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Pose, AppliesInstanceThenNodeThenAParentThatComesLater) {
  Scene scene = scene_of_triangles(2);
  scene.nodes[0].parent = 1;
  scene.nodes[0].instances = {{.translation = {1, 0, 0}}};
  scene.nodes[0].local.scale(2.0);
  scene.nodes[1].local.translation() << 0, 0, 5;
  EXPECT_THAT(world_vertex(Pose(scene), 0, 1), is_at(4, 0, 5));
}

TEST(Pose, TakesAChainDeeperThanTheStack) {
  constexpr uint32_t kDepth = 300'000;
  Scene scene = scene_of_triangles(1);
  scene.nodes.resize(kDepth, {.local = Transform(Eigen::Translation3d(1, 0, 0))});
  for (uint32_t node = 0; node + 1 < kDepth; ++node) scene.nodes[node].parent = node + 1;
  EXPECT_THAT(world_vertex(Pose(scene), 0, 0), is_at(kDepth - 1, 0, 0));
}

TEST(Pose, MovesOnlyWhatHangsFromAnAnimatedNode) {
  Scene scene = scene_of_triangles(3);
  scene.nodes[0].parent = 2;
  scene.motions = {{.node = 2, .translation = slide_to({4, 0, 0})}};
  Pose pose(scene);
  pose.set_time(0.5);
  EXPECT_THAT(pose.changing_objects(), ElementsAre(0, 2));
  EXPECT_TRUE(pose.moves(0));
  EXPECT_FALSE(pose.moves(1));
  EXPECT_THAT(world_vertex(pose, 0, 0), is_at(2, 0, 0));
  EXPECT_THAT(pose.loose_bounds().max(), is_at(3, 1, 0));
  EXPECT_EQ(pose.shapes().size(), 1);
}

TEST(Pose, BoundsEachClusterByItsOwnTriangles) {
  Scene scene = scene_of_triangles(1);
  Mesh& mesh = scene.meshes[0];
  mesh.positions.insert(mesh.positions.end(), {{0, 0, 7}, {99, 99, 99}});
  mesh.triangles.push_back({0, 1, 3});
  mesh.cluster_starts = {0, 1};
  const Pose pose(scene);
  EXPECT_THAT(pose.shape(0).cluster_bounds[0].max(), is_at(1, 1, 0));
  EXPECT_THAT(pose.shape(0).cluster_bounds[1].max(), is_at(1, 0, 7));
  EXPECT_THAT(pose.shape(0).bounds.max(), is_at(1, 1, 7));
}

TEST(Pose, RefusesAnAnimationThatLeavesTheLimits) {
  Scene scene = scene_of_triangles(1);
  scene.nodes[0].name = "rocket";
  scene.motions = {{.translation = slide_to({1e20F, 0, 0})}};
  Pose pose(scene);
  EXPECT_THAT(refusal_of([&] { pose.set_time(1); }), HasSubstr("node 0 \"rocket\""));
}

TEST(Summary, IsTightUnderRotationAndLeavesOutHiddenNodes) {
  Scene scene = scene_of_triangles(2);
  scene.nodes[0].local.rotate(Eigen::AngleAxisd(std::atan(1), Eigen::Vector3d::UnitZ()));
  scene.nodes[1].visible = false;
  const SceneSummary summary = summarize(scene);
  EXPECT_THAT(summary.bounds.max(), is_at(std::sqrt(0.5), std::sqrt(0.5), 0));
  EXPECT_EQ(summary.objects, 1);
  EXPECT_EQ(summary.triangles, 1);
  EXPECT_EQ(summary.absent_objects, 1);
}

}  // namespace
}  // namespace cull::testing
