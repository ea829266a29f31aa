// Whole frames on the device, many to a submit, decide as the CPU does one by one.
#include <gtest/gtest.h>

#include "libcull/analysis/replay.h"
#include "libcull/methods/culler.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "tests/device/tangled_scene.h"
#include "tests/support/backends.h"
#include "tests/support/jobs.h"
#include "tests/support/targets.h"

namespace cull {
namespace {

constexpr int kWalkFrames = 6;

/// One object slides and another morphs, behind a wall that the camera walks past.
Scene restless_scene() {
  testing::RandomNumbers random(11);
  Scene scene = testing::tangled_scene(random, 24);
  testing::add_wall(scene, {10, 5, 50, 60}, 1.5);
  Mesh swelling = testing::unit_cube();
  swelling.morph_targets.push_back(swelling.positions);
  const uint32_t node =
      testing::add_object(scene, swelling, Transform(Eigen::Translation3d(-3, 0, -4)));
  scene.nodes[node].morph_weights = {0};
  scene.motions = {{.node = 1, .translation = {.times = {0, 5}, .values = {-4, 0, -6, 4, 1, -3}}},
                   {.node = node, .morph_weights = {.times = {0, 5}, .values = {0, 1}}}};
  return scene;
}

Moment walk_moment(int frame) {
  View view = testing::square_view(96);
  view.eye = {0.25 * frame, 0, 0};
  view.cut = frame == 4;
  return {.time = 1.0 * frame, .views = {view}};
}

void expect_same_frame(Culler& expected, Culler& culler, const FrameView& frame,
                       uint32_t& occluded) {
  const Outcome wanted = expected.cull(frame);
  const Outcome outcome = culler.cull(frame);
  occluded += wanted.verdicts.occluded().size();
  EXPECT_TRUE(outcome.verdicts == wanted.verdicts);
  EXPECT_TRUE(outcome.first_draws == wanted.first_draws);
  EXPECT_TRUE(outcome.second_draws == wanted.second_draws);
  for (const auto depth : {&Evidence::depth, &Evidence::faithful_depth}) {
    const raster::Target* image = *outcome.evidence.*depth;
    const raster::Target* wanted_image = *wanted.evidence.*depth;
    ASSERT_EQ(image == nullptr, wanted_image == nullptr);
    EXPECT_TRUE(image == nullptr || testing::differing_samples(*image, *wanted_image) == 0);
  }
  const WorkCounts wanted_work = expected.finish(frame);
  const WorkCounts work = culler.finish(frame);
  EXPECT_EQ(work.fragments, wanted_work.fragments);
  EXPECT_EQ(work.triangles, wanted_work.triangles);
  EXPECT_EQ(work.texels_read, wanted_work.texels_read);
  EXPECT_GT(work.gpu_seconds.draw, 0);
  EXPECT_GT(work.gpu_seconds.test, 0);
  EXPECT_EQ(wanted_work.gpu_seconds.total(), 0);
}

TEST(RunAhead, GivesEachFramesVerdictsEvidenceAndWork) {
  const Scene scene = restless_scene();
  Stage stage(scene);
  const auto device = testing::checked_vulkan_backend();
  const auto cpu = make_cpu_backend();
  const std::vector<std::vector<std::string>> variants{
      {},
      {"schedule.final_test=false", "schedule.hold=1"},
      {"occluders.source=previous-frame", "schedule.second_phase=false",
       "schedule.final_test=false"},
      {"occluders.as_boxes=true", "output.kind=list"},
      // These need the host between frames.
      {"bypass.entering=true"},
      {"occluders.min_size=5"},
      {"occluders.source=reprojected"},
      {"schedule.history=owned-a-pixel"}};
  for (size_t i = 0; i < variants.size(); ++i) {
    const Recipe recipe = load_recipe("two-phase", variants[i]);
    const auto expected = make_culler(recipe, *cpu);
    const auto culler = make_culler(recipe, *device);
    for (int frame = 0; frame < kWalkFrames; ++frame) {
      const Moment moment = walk_moment(frame);
      stage.set(moment);
      culler->run_ahead(stage.through(moment.views[0], frame), frame % 2 == 0);
    }
    device->start();
    uint32_t occluded = 0;
    for (int frame = 0; frame < kWalkFrames; ++frame) {
      SCOPED_TRACE(::testing::Message() << "variant " << i << ", frame " << frame);
      const Moment moment = walk_moment(frame);
      stage.set(moment);
      expect_same_frame(*expected, *culler, stage.through(moment.views[0], frame), occluded);
    }
    EXPECT_GT(occluded, 0U) << i;
  }
}

/// A device on which frames over 100 pixels wide are too large to run ahead.
class CrampedBackend final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return device_->name(); }
  [[nodiscard]] std::string device() const override { return device_->device(); }
  void check_fits(const raster::Viewport& /*viewport*/, uint32_t /*item_count*/) const override {}
  std::unique_ptr<Workspace> make_workspace() override { return device_->make_workspace(); }
  [[nodiscard]] int frames_ahead(const raster::Viewport& viewport) const override {
    return viewport.width > 100 ? 0 : 3;
  }
  void start() override { device_->start(); }

 private:
  std::unique_ptr<Backend> device_ = testing::checked_vulkan_backend();
};

TEST(RunAhead, KeepsFramesInOrderAroundOneThatIsTooLarge) {
  const Scene scene = restless_scene();
  Track track;
  for (int frame = 0; frame < 9; ++frame) {
    const Eigen::Vector3d eye(0.5 * frame - 2, 0, 0);
    track.shots.push_back({.time = 0.5 * frame, .eye = eye, .target = {0, 0, -5}});
    if (frame == 1 || frame == 5) track.shots.back().size = Size{128, 128};
  }
  const Timeline timeline(scene, {track}, {.size = {64, 64}});
  const auto verdicts_on = [&](Backend& backend) {
    Replay replay(scene, {load_recipe("two-phase", {})}, backend);
    std::vector<Verdicts> all;
    testing::CallbackObserver collector(
        [&](const JudgedView& judged) { all.push_back(judged.outcome.verdicts); });
    play(replay, timeline, {0, 8}, std::array<Observer*, 1>{&collector});
    return all;
  };
  CrampedBackend device;
  const std::vector<Verdicts> expected = verdicts_on(*make_cpu_backend());
  ASSERT_FALSE(expected[1] == expected[2]);
  EXPECT_TRUE(verdicts_on(device) == expected);
}

}  // namespace
}  // namespace cull
