// What moves must move alike in the truth, the rasterizer and the bounds.
#include <gmock/gmock.h>

#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

constexpr uint32_t kActor = 1;

/// A wall over the left half, and behind it a square of 8x8 pixels that is 2.5 units wide.
Scene actor_behind_wall() {
  Scene scene;
  testing::add_wall(scene, {-9, -9, 32, 73}, 2);
  Mesh actor = testing::unit_square();
  for (Eigen::Vector3f& position : actor.positions)
    position = position * 1.25F + Eigen::Vector3f(-6.25F, 1.25F, -10);
  testing::add_object(scene, actor, Transform::Identity());
  return scene;
}

/// Half of it shows after a step of 6.25, and all after 12.5.
const Curve kStepsOutAndBack{Interpolation::linear, {0, 2, 3}, {0, 0, 0, 12.5, 0, 0, 0, 0, 0}};

void expect_actor(const Scene& scene, const std::vector<uint32_t>& pixels,
                  const std::string& history, const Path& path = testing::still_path(4),
                  uint32_t actor = kActor) {
  const Job job(testing::small_job(), scene, path);
  std::vector<uint32_t> traced;
  std::vector<uint32_t> drawn;
  testing::run_watching(job, [&](const JudgedView& judged) {
    traced.push_back(judged.truth.pixels(actor));
    raster::Target depth({64, 64});
    raster::Rasterizer().draw(judged.frame.depth_draws(judged.outcome.verdicts.drawn),
                              raster::Load::clear, depth);
    drawn.push_back(std::count(depth.ids(), depth.ids() + depth.plane_size(), actor));
  });
  EXPECT_EQ(traced, pixels);
  EXPECT_EQ(drawn, pixels);
  EXPECT_EQ(testing::history_of(job, actor), history);
}

TEST(Motion, OfANode) {
  Scene scene = actor_behind_wall();
  scene.motions.push_back({.node = kActor, .translation = kStepsOutAndBack});
  expect_actor(scene, {0, 32, 64, 0}, "oDDo");
}

TEST(Motion, OfAMorph) {
  Scene scene = actor_behind_wall();
  scene.meshes[kActor].morph_targets = {std::vector(4, Eigen::Vector3f(12.5, 0, 0))};
  scene.nodes[kActor].morph_weights = {0};
  scene.motions.push_back(
      {.node = kActor, .morph_weights = {Interpolation::linear, {0, 2, 3}, {0, 1, 0}}});
  expect_actor(scene, {0, 32, 64, 0}, "oDDo");
}

TEST(Motion, OfASkin) {
  Scene scene = actor_behind_wall();
  scene.nodes.push_back({.name = "joint"});
  scene.skins = {{{.node = 2}}};
  scene.nodes[kActor].skin = 0;
  scene.meshes[kActor].influences.assign(4, {0, 1});
  scene.motions.push_back({.node = 2, .translation = kStepsOutAndBack});
  expect_actor(scene, {0, 32, 64, 0}, "oDDo");
}

TEST(Motion, ThroughAFlatAndAMirroredScale) {
  Scene scene = actor_behind_wall();
  scene.meshes[kActor] = testing::unit_square();
  NodeMotion motion{
      .node = kActor,
      .scale = {Interpolation::step, {0, 1, 2, 3}, {1, 1, 1, 1, 1, 0, -1, 1, 1, 0, 1, 1}}};
  motion.rest.translation = {4, 0, -8};
  scene.motions.push_back(motion);
  expect_actor(scene, {64, 64, 64, 0}, "DDDD");
}

TEST(Motion, OfTheCameraFarFromWhereItBegan) {
  Scene scene = actor_behind_wall();
  for (Node& node : scene.nodes) node.local.pretranslate(Eigen::Vector3d(1e8, 0, 0));
  scene.nodes[kActor].local.pretranslate(Eigen::Vector3d(6.25, 0, 0));
  const Path path{{"", {testing::shot_at(0), testing::shot_at(1, {1e8, 0, 0})}}};
  expect_actor(scene, {0, 32}, ".D", path);
}

TEST(Motion, BetweenLevelsOfDetail) {
  Scene scene;
  const uint32_t fine = testing::add_wall(scene, {24, 24, 40, 40}, 4);
  const uint32_t coarse = testing::add_wall(scene, {24, 24, 40, 32}, 4);
  scene.detail_groups = {{{fine, 0.02}, {coarse, 0}}};
  const Path path{{"", {testing::shot_at(0), testing::shot_at(1, {0, 0, 12})}}};
  expect_actor(scene, {256, 0}, "D.", path, fine);
  expect_actor(scene, {0, 8}, ".D", path, coarse);
}

}  // namespace
}  // namespace cull
