// Each history is worked out by hand: D drawn, o occluded, ! a false cull.
#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

#include "libcull/analysis/explain/explanation.h"
#include "libcull/methods/function_recipe.h"
#include "libcull/report/explain_report.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

using namespace testing;
using ::testing::HasSubstr;
using ::testing::Not;
using Overrides = std::vector<std::string>;

constexpr uint32_t kVictim = 0;

/// A door that is open in frames 5 to 10, before the victim.
Scene door_scene(Mesh victim = unit_square()) {
  Scene scene;
  add_object(scene, std::move(victim), over_pixels({28, 28, 36, 36}, 10), "victim");
  const uint32_t door = add_wall(scene, {10, 10, 54, 54}, 5);
  scene.motions.push_back(
      {.node = door, .visibility = {Interpolation::step, {0, 5, 11}, {1, 0, 1}}});
  return scene;
}

std::string behind_door(const std::string& recipe, Overrides overrides,
                        Path path = still_path(16)) {
  return history_of(Job(small_job(recipe, std::move(overrides)), door_scene(), std::move(path)),
                    kVictim);
}

Standing last_standing(const Job& job, uint32_t object = kVictim) {
  Standing last;
  run_watching(job, [&](const JudgedView& judged) { last = object_standing(judged, object); });
  return last;
}

class EitherAsker : public ::testing::TestWithParam<std::string> {};

TEST_P(EitherAsker, PopsForAsManyFramesAsItsLatency) {
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=0"}), "oooooDDDDDDooooo");
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=1"}), "Doooo!DDDDDDoooo");
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=2"}), "DDooo!!DDDDDDooo");
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=4"}), "DDDDo!!!!DDDDDDo");
}

TEST_P(EitherAsker, HidesSlowlyAndShowsAtOnce) {
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=1", "queries.hide_after=3"}),
            "DDDoo!DDDDDDDDoo");
}

TEST_P(EitherAsker, AsksOnlyEveryNthFrame) {
  // The victim's turns are frames 0, 4, 8 and 12.
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=1", "queries.interval=4"}),
            "Doooo!DDDDDDDooo");
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=1", "queries.hidden_interval=4"}),
            "Doooo!!!!DDDoooo");
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=1", "queries.hidden_interval=0"}),
            "Doooo!!!!!!ooooo");
}

TEST_P(EitherAsker, ForgetsAtACutWhatIsOnItsWay) {
  Path path = still_path(16);
  path.front().shots[5].cut = true;
  EXPECT_EQ(behind_door(GetParam(), {"schedule.latency=2"}, path), "DDoooDDDDDDDDooo");
}

TEST_P(EitherAsker, BlamesALateAnswerAndItsMendCuresIt) {
  const Job job(small_job(GetParam(), {"schedule.latency=2", "queries.hidden_interval=2"}),
                door_scene(), still_path(7));
  EXPECT_EQ(last_standing(job).false_cause, FalseCause::stale);
  EXPECT_EQ(mend_for(job.recipes()[0], FalseCause::stale),
            "schedule.latency=0 queries.hidden_interval=1");
  EXPECT_EQ(last_standing(
                Job(small_job(GetParam(), {"schedule.latency=2"}), door_scene(), still_path(12)))
                .missed_cause,
            MissedCause::stale);
}

TEST_P(EitherAsker, BypassesWhatItIsToldTo) {
  const auto cause_with = [&](const std::string& bypass) {
    Scene scene = door_scene(unit_square({.opacity = Opacity::blended}));
    scene.nodes[kVictim].roles.mover = true;
    return last_standing(Job(small_job(GetParam(), {bypass}), scene, still_path(3))).missed_cause;
  };
  EXPECT_EQ(cause_with("bypass.distance=9"), std::nullopt);
  for (const char* bypass : {"bypass.distance=11", "bypass.movers=true", "bypass.blended=true"}) {
    EXPECT_EQ(cause_with(bypass), MissedCause::bypass) << bypass;
  }
}

TEST_P(EitherAsker, BlamesABoundThatIsTooSmall) {
  Scene scene;
  add_wall(scene, {20, 20, 44, 44}, 10);
  add_wall(scene, {24, 24, 40, 40}, 5);
  const Job job(small_job(GetParam(), {"bounds.inflate=-0.5"}), scene, still_path(3));
  EXPECT_EQ(last_standing(job).false_cause, FalseCause::bounds);
  EXPECT_EQ(mend_for(job.recipes()[0], FalseCause::bounds), "bounds.inflate=0");
}

INSTANTIATE_TEST_SUITE_P(Methods, EitherAsker, ::testing::Values("queries", "rays"));

TEST(Queries, AGroupSharesOneQueryAndItsAnswer) {
  Scene scene;
  add_wall(scene, {20, 28, 24, 32}, 40);
  add_wall(scene, {40, 28, 44, 32}, 40);
  add_wall(scene, {4, 4, 30, 60}, 5);
  add_wall(scene, {60, 60, 62, 62}, 5);
  const Job alone(small_job("queries"), scene, still_path(3));
  const Job paired(small_job("queries", {"queries.group_size=2"}), scene, still_path(3));
  EXPECT_EQ(history_of(alone, 0), "Doo");
  EXPECT_EQ(last_standing(paired).missed_cause, MissedCause::rect);
  EXPECT_EQ(alone.run().recipes[0].work.queries, 3U * 4);
  EXPECT_EQ(paired.run().recipes[0].work.queries, 3U * 2);
}

TEST(Queries, ACameraInsideTheBoxSeesIt) {
  Scene scene;
  Mesh room = unit_cube();
  room.material.double_sided = true;
  add_object(scene, room, Transform(Eigen::Scaling(4.0, 4.0, 4.0)));
  EXPECT_EQ(history_of(Job(small_job("queries"), scene, still_path(3)), 0), "DDD");
  const Job careless(small_job("queries", {"projection.near_plane=ignore"}), scene, still_path(3));
  EXPECT_EQ(history_of(careless, 0), "D!!");
  EXPECT_EQ(last_standing(careless).false_cause, FalseCause::near_plane);
}

TEST(Queries, AStandInFillsMostOfAPop) {
  Mesh disc{.positions = {{0, 0, 0}}};
  constexpr uint32_t kSides = 64;
  for (uint32_t i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    disc.positions.emplace_back(
        Eigen::Vector3d(4 * std::cos(angle), 4 * std::sin(angle), 0).cast<float>());
    disc.triangles.push_back({0, 1 + i, 1 + (i + 1) % kSides});
  }
  const auto lost_with = [&](const std::string& share) {
    return last_standing(Job(small_job("queries", {"queries.stand_in=" + share}), door_scene(disc),
                             still_path(6)))
        .lost_pixels;
  };
  EXPECT_GT(lost_with("0"), 750U);
  EXPECT_THAT(lost_with("0.1"), ::testing::AllOf(::testing::Gt(0U), ::testing::Lt(250U)));
}

/// A slit shows columns 34 and 35 of the victim, which lie between its centre and its corners.
Scene slit_scene() {
  Scene scene;
  add_wall(scene, {24, 24, 40, 40}, 10);
  add_wall(scene, {10, 10, 34, 54}, 5);
  scene.nodes.back().name = "</b>\nleft";
  add_wall(scene, {36, 10, 54, 54}, 5);
  return scene;
}

TEST(Rays, MissWhatShowsBetweenThem) {
  const Standing standing = last_standing(Job(small_job("rays"), slit_scene(), still_path(1)));
  EXPECT_EQ(standing.false_cause, FalseCause::sampling);
  EXPECT_EQ(standing.lost_pixels, 2U * 16);
  EXPECT_EQ(history_of(Job(small_job("rays", {"rays.count=64"}), slit_scene(), still_path(1)), 0),
            "D");
  EXPECT_EQ(history_of(Job(small_job("queries"), slit_scene(), still_path(2)), 0), "DD");
}

TEST(Rays, JitterFlickersUnlessHidingIsSlow) {
  const auto history_with = [](const std::string& hide_after) {
    return history_of(Job(small_job("rays", {"rays.count=4", "rays.jitter=true", hide_after}),
                          slit_scene(), still_path(24)),
                      0);
  };
  EXPECT_THAT(history_with("queries.hide_after=1"), HasSubstr("!D"));
  EXPECT_EQ(history_with("queries.hide_after=10"), std::string(24, 'D'));
}

TEST(Rays, AreListedAndDrawnByExplain) {
  const Job job(small_job("rays"), slit_scene(), still_path(1));
  const std::vector<Explanation> explanations = explain(job, {.frame = 0, .object = "0"});
  const std::string text = explanation_text(job, explanations, {});
  EXPECT_THAT(text, HasSubstr("0 of rays.count=9 arrive"));
  EXPECT_THAT(text, HasSubstr("to 0, 0, -10: stopped by object 1"));
  EXPECT_THAT(text, HasSubstr("sampling: it shows between the rays"));
  EXPECT_THAT(text, Not(HasSubstr("\nleft")));
  const auto& strokes = explanations[0].story.value().strokes;
  EXPECT_EQ(std::ranges::count(strokes, Story::Stroke::Kind::blocked, &Story::Stroke::kind), 9);
  EXPECT_NEAR(strokes.back().points.back().z(), -5, 1e-4);
}

TEST(VerdictsAlone, AreGivenNoCauseAndNoTest) {
  Scene scene;
  add_wall(scene, {2, 2, 8, 8}, 10);
  add_wall(scene, {28, 28, 36, 36}, 10);
  add_wall(scene, {10, 10, 54, 54}, 5);
  JobOptions options = small_job("engine");
  options.own_recipes["engine"] = function_recipe("engine", [](const FrameView& frame) {
    Selection selection{ItemSet::all(frame.items.count())};
    selection.drawn.erase(0);
    return selection;
  });
  const Job job(options, scene, still_path(1));
  EXPECT_EQ(last_standing(job, 0).false_cause, FalseCause::unjustified);
  EXPECT_EQ(last_standing(job, 1).missed_cause, MissedCause::unexplained);
  EXPECT_EQ(mend_for(job.recipes()[0], MissedCause::unexplained), "");
  const std::vector<Explanation> explanations = explain(job, {.frame = 0, .object = "0"});
  EXPECT_EQ(explanations[0].phase_name(), "unknown");
  EXPECT_FALSE(explanations[0].test);
  EXPECT_THAT(explanation_text(job, explanations, {}), HasSubstr("only the verdict is known"));
}

}  // namespace
}  // namespace cull
