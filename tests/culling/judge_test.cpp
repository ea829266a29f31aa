#include <gmock/gmock.h>

#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

/// Judges one frame of a scene as if a culler had left out one object.
Judgement judge_without(const Scene& scene, uint32_t object,
                        const View& view = testing::square_view()) {
  const Stage stage(scene);
  const FrameView frame = stage.through(view);
  RayScene rays(stage.pose());
  Truth truth;
  truth.trace(rays, stage.items(), view);

  const ItemSet none(stage.items().count());
  Outcome outcome{Verdicts(stage.items().count()), none, none, none, none};
  outcome.verdicts.mark_drawn(ItemSet::all(stage.items().count()));
  outcome.verdicts.mark_occluded(
      ItemSet::where(stage.items().count(), [&](uint32_t item) { return item == object; }));
  Judge judge;
  judge.begin_view(frame, truth);
  return judge.judge({}, outcome);
}

Scene poster_on_wall(double distance, const Material& material = {}) {
  Scene scene;
  testing::add_wall(scene, {10, 10, 14, 13}, distance, material);
  testing::add_wall(scene, {-9, -9, 73, 73}, 10);
  return scene;
}

TEST(Judge, FailsACullThatIsOverTheToleranceInFront) {
  for (const Opacity opacity : {Opacity::opaque, Opacity::blended}) {
    const Judgement judgement = judge_without(poster_on_wall(9.9989, {.opacity = opacity}), 0);
    ASSERT_EQ(judgement.false_culls.size(), 1U);
    EXPECT_EQ(judgement.false_culls[0].lost.size(), 12U);
    EXPECT_EQ(judgement.false_culls[0].cause, FalseCause::unjustified);
    EXPECT_TRUE(judgement.marginal.empty());
  }
}

TEST(Judge, CallsADepthTieMarginal) {
  const Judgement judgement = judge_without(poster_on_wall(9.9991), 0);
  EXPECT_TRUE(judgement.false_culls.empty());
  EXPECT_TRUE(judgement.marginal.contains(0));
}

TEST(Judge, KeepsItsToleranceInOrthographicViewsOfAnyRange) {
  for (const auto& [near, far] :
       {std::pair{0.1, 100.0}, {-1000.0, 1000.0}, {0.1, 1e5}, {0.1, 1e7}}) {
    Shot shot = testing::shot_at(0);
    shot.lens = {.orthographic = true, .ortho_height = 20, .near = near, .far = far};
    const View view = make_view(shot, {.size = {64, 64}});
    EXPECT_EQ(judge_without(poster_on_wall(9.99), 0, view).false_culls.size(), 1U)
        << near << " to " << far;
    EXPECT_EQ(judge_without(poster_on_wall(9.9995), 0, view).false_culls.size(), 0U)
        << near << " to " << far;
  }
}

TEST(Judge, MeasuresFromAnOrthographicCameraWhoseNearPlaneIsBehindIt) {
  Path path = testing::still_path(1);
  path[0].shots[0].lens = {.orthographic = true, .ortho_height = 20, .near = -1000, .far = 1000};
  const auto with = [&](std::vector<std::string> overrides) {
    return testing::history_of(
        Job(testing::small_job("two-phase", std::move(overrides)), poster_on_wall(10.02), path), 0);
  };
  EXPECT_EQ(with({}) + with({"drop.distance=11"}) + with({"drop.distance=10.01"}) +
                with({"bypass.distance=11"}),
            "ooxD");
}

TEST(Judge, CallsASliverThatOnlyRaysSeeMarginal) {
  Scene scene = poster_on_wall(5);
  const uint32_t sliver = testing::add_wall(scene, {20.499, 10, 20.501, 20}, 5);
  const Judgement judgement = judge_without(scene, sliver);
  EXPECT_TRUE(judgement.false_culls.empty());
  EXPECT_TRUE(judgement.marginal.contains(sliver));
}

TEST(Judge, DoesNotLetGlassExcuseACull) {
  Scene scene = poster_on_wall(5);
  testing::add_wall(scene, {0, 0, 64, 64}, 2, {.opacity = Opacity::blended});
  EXPECT_EQ(judge_without(scene, 0).false_culls.size(), 1U);
}

TEST(Judge, AcceptsTheCullOfAHiddenObject) {
  const Judgement judgement = judge_without(poster_on_wall(11), 0);
  EXPECT_TRUE(judgement.false_culls.empty() && judgement.marginal.empty() &&
              judgement.missed_culls.empty());
}

TEST(Judge, CountsRatesOverTheFrustum) {
  Scene scene;
  testing::add_wall(scene, {0, 0, 40, 64}, 2);
  testing::add_object(scene, testing::unit_cube(), testing::over_pixels({8, 8, 12, 12}, 10));
  testing::add_wall(scene, {20, 10, 39, 30}, 10);  // Hidden, but its texels reach past the wall.
  testing::add_wall(scene, {50, 10, 60, 20}, 10);
  testing::add_wall(scene, {70, 10, 80, 20}, 10);  // Outside.
  const RecipeResult result =
      Job(testing::small_job(), scene, testing::still_path(2)).run().recipes[0];
  EXPECT_EQ(result.items.in_frustum, 8U);
  EXPECT_EQ(result.items.visible, 4U);
  EXPECT_EQ(result.items.missed_culls, 2U);
  EXPECT_EQ(result.missed_causes[static_cast<size_t>(MissedCause::mip)], 2U);
  EXPECT_DOUBLE_EQ(result.items.cull_rate(), 0.25);
  EXPECT_DOUBLE_EQ(result.items.efficiency(), 0.5);
  EXPECT_DOUBLE_EQ(result.triangles.efficiency(), 12.0 / 14);
  EXPECT_DOUBLE_EQ(result.ladder().back().efficiency, 1);
}

// Rays see a lamp at a pixel where the rasterizer puts a nearer object, which is culled as well.
TEST(Judge, BlamesWhatCulledTheOccluderOfAnItemAtAnEdge) {
  const Job job({.scene = "city",
                 .timeline = {.size = {320, 180}, .frames = 1000, .jitter = true},
                 .range = FrameRange{118, 118},
                 .overrides = {"mip.offset=-1", "occluders.source=all"}});
  const RecipeResult result = job.run().recipes[0];
  EXPECT_GT(result.items.false_culls, 0U);
  EXPECT_EQ(result.false_causes[static_cast<size_t>(FalseCause::footprint)],
            result.items.false_culls);
}

TEST(Judge, RefusesARunThatSawNothing) {
  Scene scene;
  testing::add_wall(scene, {70, 10, 80, 20}, 10);
  EXPECT_THROW(std::ignore = Job(testing::small_job(), scene, testing::still_path(2)).run(),
               InputError);
}

}  // namespace
}  // namespace cull
