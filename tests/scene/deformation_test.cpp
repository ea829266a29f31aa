#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

/// Node 0 draws the triangle. Its vertices follow node 1, both equally, and node 2.
Scene skinned_triangle() {
  Scene scene = scene_of_triangles(1);
  scene.nodes.resize(3);
  scene.nodes[0].skin = 0;
  scene.skins = {{{.node = 1}, {.node = 2}}};
  scene.meshes[0].influences = {{0, 1}, {1, 0}, {0, 0.4F}, {1, 0.4F}, {0, 0}, {1, 1}};
  return scene;
}

Eigen::Vector3d front_of(const Pose& pose) {
  const Eigen::Vector3d corner = world_vertex(pose, 0, 0);
  const double winding = pose.transform(0).linear().determinant();
  return winding * (world_vertex(pose, 0, 1) - corner).cross(world_vertex(pose, 0, 2) - corner);
}

TEST(Skin, FollowsItsJointsAndIgnoresItsOwnNode) {
  Scene scene = skinned_triangle();
  scene.nodes[0].local.translation() << 50, 0, 0;
  scene.motions = {{.node = 2, .translation = slide_to({0, 0, 4})}};
  Pose pose(scene);
  pose.set_time(1);
  EXPECT_THAT(world_vertex(pose, 0, 0), is_at(0, 0, 0));
  EXPECT_THAT(world_vertex(pose, 0, 1), is_at(1, 0, 2));
  EXPECT_THAT(world_vertex(pose, 0, 2), is_at(0, 1, 4));
  EXPECT_THAT(pose.loose_bounds().max(), is_at(1, 1, 4));
  EXPECT_TRUE(pose.moves(0));
}

TEST(Skin, KeepsItsFrontWhenTheWholeCharacterIsMirrored) {
  Scene scene = skinned_triangle();
  scene.nodes.push_back({.local = Transform(Eigen::Scaling(-1.0, 1.0, 1.0))});
  for (int node = 0; node < 3; ++node) scene.nodes[node].parent = 3;
  const Pose pose(scene);
  EXPECT_THAT(world_vertex(pose, 0, 1), is_at(-1, 0, 0));
  EXPECT_THAT(front_of(pose), is_at(0, 0, 1));
}

TEST(Skin, KeepsItsPrecisionFarFromTheOrigin) {
  Scene scene = skinned_triangle();
  scene.nodes[1].local.translation().x() = scene.nodes[2].local.translation().x() = 1e9;
  EXPECT_THAT(world_vertex(Pose(scene), 0, 1), is_at(1e9 + 1, 0, 0));
}

TEST(Skin, AppliesAfterMorphing) {
  Scene scene = skinned_triangle();
  scene.meshes[0].morph_targets = {{{0, 0, 2}, {0, 0, 0}, {0, 0, 0}}};
  scene.nodes[0].morph_weights = {0.5};
  scene.nodes[1].local.scale(3.0);
  const Pose pose(scene);
  EXPECT_THAT(world_vertex(pose, 0, 0), is_at(0, 0, 3));
  EXPECT_FALSE(pose.moves(0));
}

TEST(Morph, ChangesOnlyItsOwnNodeAndItsOwnCopyOfThePose) {
  Scene scene = scene_of_triangles(2);
  scene.meshes[0].morph_targets = {{{0, 0, 2}, {0, 0, 0}, {0, 0, 0}}};
  scene.nodes[0].morph_weights = {0};
  scene.motions = {{.morph_weights = {.times = {0, 1}, .values = {0, 1}}}};
  Pose pose(scene);
  pose.set_time(0.5);
  const Pose earlier = pose;
  pose.set_time(1);
  EXPECT_THAT(world_vertex(pose, 0, 0), is_at(0, 0, 2));
  EXPECT_THAT(world_vertex(pose, 1, 0), is_at(0, 0, 0));
  EXPECT_THAT(world_vertex(earlier, 0, 0), is_at(0, 0, 1));
  EXPECT_GT(pose.shape(0).revision, earlier.shape(0).revision);
  EXPECT_EQ(pose.shape(1).revision, earlier.shape(1).revision);
}

}  // namespace
}  // namespace cull::testing
