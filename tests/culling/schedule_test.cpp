#include <gmock/gmock.h>

#include "tests/support/backends.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

using testing::add_wall;
using testing::history_of;
using testing::small_job;
using testing::still_path;

constexpr uint32_t kDoor = 0;
constexpr uint32_t kBehindDoor = 1;

/// A door that fills the view and is open in frames 2 to 4, an object behind it, and a far wall.
Scene door_scene() {
  Scene scene;
  add_wall(scene, {-9, -9, 73, 73}, 2);
  add_wall(scene, {20, 20, 28, 28}, 10);
  add_wall(scene, {-9, -9, 73, 73}, 50);
  scene.motions.push_back(
      {.node = kDoor, .visibility = {Interpolation::step, {0, 2, 5}, {1, 0, 1}}});
  return scene;
}

std::string behind_door(const std::string& recipe, std::vector<std::string> overrides = {},
                        Path path = still_path(9)) {
  return history_of(Job(small_job(recipe, std::move(overrides)), door_scene(), std::move(path)),
                    kBehindDoor);
}

TEST(Schedule, TwoPhaseIsRightInEveryFrame) {
  EXPECT_EQ(behind_door("two-phase"), "ooDDDoooo");
  EXPECT_EQ(behind_door("two-phase", {"schedule.history=owned-a-pixel"}), "ooDDDoooo");
  EXPECT_EQ(behind_door("full-prepass"), "ooDDDoooo");
  EXPECT_EQ(behind_door("frustum"), "DDDDDDDDD");
}

TEST(Schedule, WithoutAFinalTestDrawsWhatWasVisibleOnceMore) {
  // It passes in frame 5, when the door is not yet in the first pyramid, so frame 6 draws it too.
  EXPECT_EQ(behind_door("two-phase", {"schedule.final_test=false"}), "DDDDDDDoo");
  EXPECT_EQ(
      behind_door("two-phase", {"schedule.final_test=false", "schedule.history=owned-a-pixel"}),
      "DoDDDDooo");
  EXPECT_EQ(
      behind_door("two-phase", {"schedule.final_test=false", "schedule.first_frame=everything"}),
      "DoDDDDDoo");
}

TEST(Schedule, OldDepthIsLateUnlessRetested) {
  EXPECT_EQ(behind_door("previous-frame"), "Do!DDDooo");
  EXPECT_EQ(behind_door("reprojected"), "Do!DDDooo");
  EXPECT_EQ(behind_door("previous-frame", {"schedule.second_phase=true"}), "DoDDDDooo");
}

TEST(Schedule, ALatencyOfNFramesPopsForN) {
  EXPECT_EQ(behind_door("readback"), "Do!DDDooo");
  EXPECT_EQ(behind_door("readback", {"schedule.latency=2"}), "DD!!DDDoo");
  // With one slot, which the door has whenever it is shut, the object never gets a result in time.
  EXPECT_EQ(behind_door("readback", {"schedule.slots=1"}), "DDDDDDDDD");
}

TEST(Schedule, ReportsTheLengthAndSizeOfPops) {
  const RecipeResult result =
      Job(small_job("readback", {"schedule.latency=2"}), door_scene(), still_path(9))
          .run()
          .recipes[0];
  EXPECT_EQ(result.pop_count, 2U);
  EXPECT_EQ(result.longest_pop, 2);
  EXPECT_EQ(result.worst_pops[1].first_frame, 2);
  EXPECT_EQ(result.worst_pops[1].worst.object, kBehindDoor);
  EXPECT_EQ(result.worst_pops[1].worst.pixels, 64U);
  EXPECT_EQ(result.false_cull_pixels, 2U * 4096);
}

TEST(Schedule, HoldsWhatPassed) {
  EXPECT_EQ(behind_door("two-phase", {"schedule.hold=2"}), "ooDDDDDoo");
}

TEST(Schedule, ForgetsAtACut) {
  Path path = still_path(4);
  path[0].shots[2].cut = true;
  EXPECT_EQ(behind_door("previous-frame", {}, path), "DoDD");
}

TEST(Schedule, KeepsAHistoryForEachView) {
  Path path = still_path(2);
  path[0].view = "before";
  path.push_back({"past", {testing::shot_at(0, {0, 0, -3}), testing::shot_at(1, {0, 0, -3})}});
  EXPECT_EQ(behind_door("previous-frame", {}, path), "DDoD");
}

TEST(Schedule, ReplaysTheHistoryBeforeARange) {
  JobOptions options = small_job("previous-frame");
  options.range = FrameRange{2, 3};
  EXPECT_EQ(history_of(Job(options, door_scene(), still_path(9)), kBehindDoor), "!D");
}

TEST(Schedule, ReprojectsDepthWithTheCamera) {
  Scene scene;
  add_wall(scene, {-90, -9, 32, 73}, 2);
  const uint32_t uncovered = add_wall(scene, {20, 20, 28, 28}, 20);
  const uint32_t covered = add_wall(scene, {4, 20, 8, 24}, 20);
  const Path path{{"", {testing::shot_at(0), testing::shot_at(1, {1, 0, 0})}}};
  EXPECT_EQ(history_of(Job(small_job("previous-frame"), scene, path), uncovered), "D!");
  EXPECT_EQ(history_of(Job(small_job("reprojected"), scene, path), uncovered), "DD");
  EXPECT_EQ(history_of(Job(small_job("reprojected"), scene, path), covered), "Do");
}

TEST(Schedule, BypassesAndDropsByRule) {
  const Path path = still_path(2);
  EXPECT_EQ(behind_door("two-phase", {"bypass.entering=true"}, path), "Do");
  EXPECT_EQ(behind_door("two-phase", {"bypass.distance=11"}, path), "DD");
  EXPECT_EQ(behind_door("two-phase", {"drop.distance=9"}, still_path(3)), "xxx");
  EXPECT_EQ(behind_door("frustum", {"drop.distance=11"}, path), "DD");
  EXPECT_EQ(behind_door("frustum", {"drop.size=8.1"}, path), "xx");
  EXPECT_EQ(behind_door("frustum", {"drop.size=7.9"}, path), "DD");

  Scene scene = door_scene();
  const uint32_t pole = add_wall(scene, {40, 10, 42, 30}, 10);
  const uint32_t glass = add_wall(scene, {50, 10, 54, 14}, 10, {.opacity = Opacity::blended});
  const Job job(small_job("two-phase", {"bypass.aspect=8", "bypass.blended=true"}), scene, path);
  EXPECT_EQ(history_of(job, pole) + history_of(job, glass) + history_of(job, kBehindDoor),
            "DDDDoo");
}

TEST(Schedule, TakesRolesFromNames) {
  Scene scene = door_scene();
  scene.nodes[kDoor].name = "door_front";
  scene.nodes[kBehindDoor].name = "prize";
  const auto with = [&](const std::string& source, std::vector<std::string> roles) {
    JobOptions options = small_job("full-prepass", {"occluders.source=" + source});
    options.roles = std::move(roles);
    return history_of(Job(options, scene, still_path(1)), kBehindDoor);
  };
  EXPECT_EQ(with("tagged", {}), "D");
  EXPECT_EQ(with("tagged", {"occluder=door_*"}), "o");
  EXPECT_EQ(with("all", {"never-cull=prize"}), "D");
  EXPECT_EQ(with("proxies", {"proxy=door_*"}), "!");  // Nothing real stands where this proxy does.
  EXPECT_THROW(with("all", {"occluder=gate*"}), InputError);
  EXPECT_THROW(with("all", {"wall=door*"}), InputError);
}

TEST(Schedule, ChoosesOccludersBySize) {
  Scene scene;
  add_wall(scene, {0, 0, 40, 64}, 2);
  add_wall(scene, {48, 0, 64, 16}, 2);
  const uint32_t behind_large = add_wall(scene, {8, 8, 12, 12}, 10);
  const uint32_t behind_small = add_wall(scene, {54, 6, 58, 10}, 10);
  const auto with = [&](std::vector<std::string> overrides) {
    const Job job(small_job("full-prepass", std::move(overrides)), scene, still_path(1));
    return history_of(job, behind_large) + history_of(job, behind_small);
  };
  EXPECT_EQ(with({"occluders.source=largest", "occluders.count=1"}), "oD");
  EXPECT_EQ(with({"occluders.source=largest", "occluders.count=2"}), "oo");
  EXPECT_EQ(with({"occluders.min_size=17"}), "oD");
  EXPECT_EQ(with({"occluders.source=tagged", "occluders.always_size=17"}), "oD");
  // The large wall's diagonal is 4.7 and the small one's 1.4, so only the large is pushed past 10.
  EXPECT_EQ(with({"occluders.bias=2"}), "Do");
  scene.nodes[0].roles.mover = true;
  EXPECT_EQ(with({"occluders.mover_size=65"}), "Do");
}

TEST(Schedule, CountsItsWork) {
  Scene scene = door_scene();
  scene.objects[2].mesh = scene.objects[1].mesh;
  JobOptions options = small_job();
  options.range = FrameRange{2, 2};
  const RecipeResult result = Job(options, scene, still_path(3)).run().recipes[0];
  EXPECT_EQ(result.first_draws, 0U);
  EXPECT_EQ(result.second_draws, 2U);
  EXPECT_EQ(result.draw_calls, 1U);
  EXPECT_EQ(result.work.fragments, 4096U + 64);
  EXPECT_EQ(result.work.texels_read, 2U * 2 * 4);
  EXPECT_EQ(result.pyramid_bytes, 4U * 5461);
}

}  // namespace
}  // namespace cull
