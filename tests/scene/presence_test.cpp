#include "libcull/scene/presence.h"

#include <numbers>

#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

std::string presence_of(const Pose& pose) {
  std::string marks;
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    marks += pose.is_present(object) ? 'x' : '-';
  }
  return marks;
}

View facing_triangle_from(double distance) {
  return {.eye = {0.5, 0.5, distance}};
}

TEST(ScreenCoverage, IsTheAreaOfTheBoundingSphereInTheImage) {
  const Eigen::AlignedBox3d radius_3(Eigen::Vector3d(-1, -2, -2), Eigen::Vector3d(1, 2, 2));
  View view{.eye = {0, 0, 5}};  // The sphere's outline is at 3/4 in a window of area 4.
  EXPECT_DOUBLE_EQ(screen_coverage(radius_3, view), std::numbers::pi * 0.75 * 0.75 / 4);
  view.eye.z() = 2;
  EXPECT_EQ(screen_coverage(radius_3, view), 1);
  view.orthographic = true;
  view.window = {Eigen::Vector2d(0, 0), Eigen::Vector2d(10, 20)};
  EXPECT_DOUBLE_EQ(screen_coverage(radius_3, view), std::numbers::pi * 9 / 200);
}

TEST(Presence, ShowsOneLevelWithItsChildrenOrNone) {
  Scene scene = scene_of_triangles(4);
  scene.nodes[2].parent = 1;
  scene.detail_groups = {{{0, 0.01}, {1, 0.001}}};
  Pose pose(scene);
  EXPECT_EQ(presence_of(pose), "x--x");
  EXPECT_THAT(pose.changing_objects(), ::testing::ElementsAre(0, 1, 2));
  // The coverage is about 0.39 / distance^2.
  for (const auto& [distance, marks] : {std::pair{7, "-xxx"}, {21, "---x"}, {6, "x--x"}}) {
    pose.choose_detail(facing_triangle_from(distance));
    EXPECT_EQ(presence_of(pose), marks) << distance;
  }
}

TEST(Presence, MeasuresAMovingLevelWhereItIsNow) {
  Scene scene = scene_of_triangles(2);
  scene.nodes.resize(3);
  scene.nodes[0].parent = 2;
  scene.detail_groups = {{{2, 0.01}, {1, 0}}};
  scene.motions = {{.node = 0, .translation = slide_to({0, 0, -100})}};
  Pose pose(scene);
  pose.choose_detail(facing_triangle_from(2));
  EXPECT_EQ(presence_of(pose), "x-");
  pose.set_time(1);
  pose.choose_detail(facing_triangle_from(2));
  EXPECT_EQ(presence_of(pose), "-x");
}

TEST(Presence, FollowsAnimatedVisibility) {
  Scene scene = scene_of_triangles(3);
  scene.nodes[1].parent = 0;
  scene.motions = {{.visibility = {Interpolation::step, {0, 1}, {1, 0}}}};
  Pose pose(scene);
  pose.set_time(1);
  EXPECT_EQ(presence_of(pose), "--x");
  pose.set_time(0.5);
  EXPECT_EQ(presence_of(pose), "xxx");
  EXPECT_FALSE(pose.moves(0));
}

}  // namespace
}  // namespace cull::testing
