#include <gmock/gmock.h>

#include "libcull/methods/pvs/bake_cell.h"
#include "tests/cells/corridor.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Pvs, FindsWhatShowsOnlyFromACornerOfTheCell) {
  // The two slits line up for x = 0.5 at z = -1, in a cell whose centre is at x = -1.1.
  Corridor level({{{0.85, 0.95}}, {{1.33, 1.43}}});
  level.shots = {shot_at(0, {0.5, 1.5, -1})};
  level.shots[0].lens.fov_degrees = 12;
  const uint32_t sliver = level.add_crate(1.7, -16);
  const uint32_t hidden = level.add_crate(0, -16);
  EXPECT_EQ(level.history(sliver, "pvs") + level.history(hidden, "pvs"), "Do");
  EXPECT_EQ(level.cause(sliver, "pvs-published", {"pvs.rays=20000"}), "false sampling");
  EXPECT_EQ(level.cause(sliver, "pvs", {"pvs.smallest_hole=0.2"}), "false occluder");
  EXPECT_EQ(level.history(sliver, "pvs", {"pvs.smallest_hole=0.01"}), "D");
}

TEST(Pvs, AsPublishedFindsAnObjectAsOftenAsItsSolidAngleSays) {
  // 1 - (1 - 0.5^2 / (4 pi 50^2))^1000 is 0.8%: 16 of 2,000, give or take 4.
  Scene scene;
  for (int i = 0; i < 2000; ++i) {
    const double y = (i + 0.5) / 1000 - 1;
    const Eigen::Vector3d out(std::sqrt(1 - y * y) * std::cos(2.39996 * i), y,
                              std::sqrt(1 - y * y) * std::sin(2.39996 * i));
    add_object(scene, unit_square(),
               Transform(Eigen::Translation3d(50 * out) *
                         Eigen::Quaterniond::FromTwoVectors(-Eigen::Vector3d::UnitZ(), out) *
                         Eigen::Scaling(0.25)));
  }
  const pvs::BakeWorld world(scene,
                             {.cell_size = 200, .sampling = PvsSampling::centre, .rays = 1000});
  const pvs::CellSet set = pvs::bake_cell(world, {});
  EXPECT_EQ(set.rays, 1000);
  EXPECT_NEAR(set.items.size(), 16, 12);
  EXPECT_GT(set.miss_rate, 0.1);
}

TEST(Pvs, IsHiddenOnlyByWhatIsAlwaysSolid) {
  Corridor level({{{-0.5, 0.5}}});
  const uint32_t crate = level.add_crate(0, -11);
  const uint32_t door = level.add_box({-0.6, -0.1, -6.05}, {0.6, 3.1, -5.95});
  const uint32_t node = level.scene.objects[door].node;
  EXPECT_EQ(level.history(crate, "pvs"), "o");
  EXPECT_EQ(level.cause(crate, "pvs", {"pvs.smallest_occluder=1.5"}), "missed occluders");

  Corridor glass = level;
  glass.scene.meshes.back().material.opacity = Opacity::blended;
  Corridor moving = level;
  moving.scene.nodes[node].roles.mover = true;
  Corridor vanishing = level;
  vanishing.scene.motions.push_back(
      {.node = node, .visibility = {Interpolation::step, {0, 9}, {1, 0}}});
  for (const Corridor* variant : {&glass, &moving, &vanishing}) {
    EXPECT_EQ(variant->history(crate, "pvs") + variant->history(door, "pvs"), "DD");
  }
}

TEST(Pvs, UnitesTheCellsThatTheNearPlaneTouches) {
  // Cells meet at z = -5.1, and a near plane at 1.2 reaches from before that to past the wall.
  Corridor level = Corridor::walled_off();
  const uint32_t beyond = level.add_crate(0, -10);
  level.shots = {shot_at(0, {0, 1.5, -5})};
  level.shots[0].lens.near = 0.01;
  EXPECT_EQ(level.history(beyond, "pvs", {"pvs.cell_size=3.5"}), "o");
  EXPECT_EQ(level.cause(beyond, "pvs", {"pvs.cell_size=3.5", "pvs.border=0.5"}), "missed bias");
  level.shots[0].lens.near = 1.2;
  EXPECT_EQ(level.history(beyond, "pvs", {"pvs.cell_size=3.5"}), "D");
  EXPECT_EQ(level.cause(beyond, "pvs", {"pvs.cell_size=3.5", "pvs.unite=false"}),
            "false near-plane");
}

TEST(Pvs, KeepsEverythingFromOutsideItsRegion) {
  Corridor level = Corridor::walled_off();
  const uint32_t crate = level.add_crate(0, -10);
  level.shots = {shot_at(0, {0, 1.5, 9})};
  EXPECT_EQ(level.cause(crate, "pvs"), "missed bypass");
  EXPECT_THAT(level.run("pvs").warnings, ElementsAre(HasSubstr("outside the baked region")));
}

TEST(Chain, LeavesMoversToTheLastMethodAndSparesItTheRest) {
  Corridor level = Corridor::walled_off();
  const uint32_t fixed = level.add_crate(0, -10);
  const uint32_t mover = level.add_crate(1, -10);
  level.scene.nodes.back().roles.mover = true;
  EXPECT_EQ(level.cause(mover, "pvs"), "missed bypass");
  for (const char* chain : {"pvs+two-phase", "pvs+portals", "portals+pvs+software"}) {
    EXPECT_EQ(level.history(fixed, chain) + level.history(mover, chain), "oo") << chain;
  }
  run_watching(*level.job("pvs+full-prepass"), [&](const JudgedView& judged) {
    EXPECT_FALSE(judged.outcome.first_draws.contains(fixed));
    EXPECT_TRUE(judged.outcome.first_draws.contains(mover));
  });
}

TEST(Chain, BlamesTheMethodThatCulled) {
  Corridor level({{{-0.1, 0.1, false}}});
  const uint32_t crate = level.add_box({-1, 1, -11}, {1, 2, -10});
  EXPECT_EQ(level.cause(crate, "portals+two-phase"), "false portal");
  EXPECT_EQ(level.cause(crate, "pvs+portals"), "false portal");
  EXPECT_EQ(level.cause(crate, "pvs-published+two-phase", {"pvs.rays=1"}), "false sampling");
  EXPECT_EQ(level.cause(crate, "pvs+two-phase", {"pyramid.reduction=nearest"}), "false reduction");
}

}  // namespace
}  // namespace cull::testing
