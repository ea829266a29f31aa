#include "libcull/scene/make_view.h"

#include "libcull/scene/scene_scale.h"
#include "tests/paths/path_support.h"

namespace cull::testing {
namespace {

TEST(MakeView, DefaultsFollowGltf) {
  const View view = make_view({}, {});
  EXPECT_TRUE(view.axes.isIdentity(0));
  EXPECT_THAT(view.window.max(), is_near(Vector2d(16.0 / 9, 1) / std::sqrt(3.0)));
  EXPECT_EQ(view.window.min(), -view.window.max());
  EXPECT_EQ(view.near, 0.1);
  EXPECT_TRUE(std::isinf(view.far));
  EXPECT_EQ(view.size, (Size{1920, 1080}));
  EXPECT_EQ(view.texture_size, view.size);
  EXPECT_TRUE(view.jitter.isZero(0));
}

TEST(MakeView, UpComesFromTheShotOrElseTheAxis) {
  Shot shot{.target = {2, 0, 0}};
  EXPECT_EQ(make_view(shot, {.up = UpAxis::z}).axes.col(1), Vector3d(0, 0, 1));
  EXPECT_EQ(make_view(shot, {.up = UpAxis::z}).axes.col(0), Vector3d(0, -1, 0));
  shot.up = Vector3d(5, -3, 0);
  EXPECT_EQ(make_view(shot, {.up = UpAxis::z}).axes.col(1), Vector3d(0, -1, 0));
}

TEST(MakeView, LookingAlongUpIsSteadyUnderRounding) {
  for (const double noise : {0.0, 1e-6, -1e-6}) {
    const auto up_of = [&](const Vector3d& target, UpAxis axis) -> Vector3d {
      return make_view({.target = target + Vector3d::Constant(noise)}, {.up = axis}).axes.col(1);
    };
    EXPECT_THAT(up_of({0, -5, 0}, UpAxis::y), is_near(Vector3d(0, 0, -1), 1e-6));
    EXPECT_THAT(up_of({0, 5, 0}, UpAxis::y), is_near(Vector3d(0, 0, 1), 1e-6));
    EXPECT_THAT(up_of({0, 0, -5}, UpAxis::z), is_near(Vector3d(0, 1, 0), 1e-6));
  }
  EXPECT_TRUE(make_view({.target = {1, 0, 0}, .up = Vector3d(1, 0, 0)}, {}).axes.isUnitary());
}

TEST(MakeView, RenderScaleShrinksThePixelsButNotTheImage) {
  const View view = make_view({}, {.size = {65, 33}, .render_scale = 0.5});
  EXPECT_EQ(view.size, (Size{33, 17}));
  EXPECT_EQ(view.texture_size, (Size{65, 33}));
  EXPECT_TRUE(view.window.isApprox(make_view({}, {.size = {65, 33}}).window));

  const View own = make_view({.size = Size{10, 20}, .render_scale = 2}, {.render_scale = 0.5});
  EXPECT_EQ(own.size, (Size{20, 40}));
  EXPECT_EQ(own.texture_size, own.size);
  EXPECT_DOUBLE_EQ(own.window.sizes().x() * 2, own.window.sizes().y());
}

TEST(MakeView, JitterIsHaltonUnlessTheShotHasItsOwn) {
  const auto jitter = [](int64_t frame, const Shot& shot = {}) {
    return make_view(shot, {.jitter = true}, {.frame = frame}).jitter;
  };
  EXPECT_THAT(jitter(0), is_near(Vector2d(0, 1.0 / 3 - 0.5)));
  EXPECT_THAT(jitter(1), is_near(Vector2d(-0.25, 2.0 / 3 - 0.5)));
  EXPECT_THAT(jitter(4), is_near(Vector2d(0.125, 7.0 / 9 - 0.5)));
  EXPECT_EQ(jitter(9), jitter(1));
  EXPECT_EQ(jitter(1, {.jitter = Vector2d(0, 0)}), Vector2d(0, 0));
}

TEST(MakeView, OrthographicPlanesStayWhereTheyAreAsTheEyeMovesBack) {
  const View view =
      make_view({.lens = {.orthographic = true, .ortho_height = 9, .near = -20, .far = -5}}, {});
  EXPECT_GT(view.near, 0);
  EXPECT_DOUBLE_EQ(view.eye.z() - view.near, 20);
  EXPECT_DOUBLE_EQ(view.eye.z() - view.far, 5);
  EXPECT_EQ(view.window.sizes(), Vector2d(16, 9));
}

TEST(MakeView, TheDefaultNearGivesWayToAStatedFar) {
  EXPECT_DOUBLE_EQ(make_view({.lens = {.far = 0.05}}, {}).near, 0.005);
}

/// A hundred objects of 2 m, over 90 m.
Scene level_in(double units_per_metre) {
  Scene scene;
  for (int x = 0; x < 100; x += 10) {
    for (int z = 0; z < 100; z += 10) {
      add_cube_sized(scene, Vector3d(x, 0, z) * units_per_metre, 2 * units_per_metre);
    }
  }
  return scene;
}

TEST(DefaultNear, IsBetweenACentimetreAndADecimetreInAnyUnit) {
  for (const double units_per_metre : {1e-3, 1e-2, 1.0, 39.37, 100.0, 1000.0}) {
    Scene scene = level_in(units_per_metre);
    const double near = default_near(Pose(scene));
    EXPECT_GE(near / units_per_metre, 0.0099) << units_per_metre;
    EXPECT_LE(near / units_per_metre, 0.101) << units_per_metre;

    add_cube_sized(scene, Vector3d::Zero(), 1e5 * units_per_metre);
    EXPECT_EQ(default_near(Pose(scene)), near) << "a sky dome changed it";
  }
}

TEST(DefaultNear, StaysATenthForScenesThatCouldBeInMetres) {
  EXPECT_EQ(default_near(Pose(Scene())), 0.1);
  Scene open_world = level_in(1);
  add_cube_sized(open_world, {2e4, 0, 0}, 2);
  EXPECT_EQ(default_near(Pose(open_world)), 0.1);

  Scene house_under_sky;
  add_cube_sized(house_under_sky, Vector3d::Zero(), 1e5);
  add_cube_sized(house_under_sky, Vector3d::Zero(), 10);
  EXPECT_EQ(default_near(Pose(house_under_sky)), 0.1);
}

}  // namespace
}  // namespace cull::testing
