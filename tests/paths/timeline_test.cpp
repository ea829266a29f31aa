#include "libcull/scene/timeline.h"

#include "tests/paths/path_support.h"

namespace cull::testing {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;

const Scene kNoScene;

Shot shot_at_x(double time, double x, bool cut = false) {
  return {.time = time, .eye = {x, 0, 0}, .target = {x, 0, -1}, .cut = cut};
}

Timeline timeline_of(std::vector<Shot> shots, const TimelineOptions& options = {}) {
  return {kNoScene, {{"", std::move(shots)}}, options};
}

std::vector<double> eye_xs(const Timeline& timeline) {
  std::vector<double> xs(timeline.frame_count());
  for (size_t frame = 0; frame < xs.size(); ++frame)
    xs[frame] = timeline.at(frame).views[0].eye.x();
  return xs;
}

std::vector<int64_t> cut_frames(const Timeline& timeline) {
  std::vector<int64_t> frames;
  for (int64_t frame = 0; frame < timeline.frame_count(); ++frame) {
    if (timeline.at(frame).views[0].cut) frames.push_back(frame);
  }
  return frames;
}

TEST(Timeline, GivesAFrameARowEvenAtEqualTimes) {
  const Timeline timeline = timeline_of({shot_at_x(0, 1), shot_at_x(0, 2), shot_at_x(5, 3, true)});
  EXPECT_THAT(eye_xs(timeline), ElementsAre(1, 2, 3));
  EXPECT_THAT(cut_frames(timeline), ElementsAre(2));
  EXPECT_EQ(timeline.at(2).time, 5);
}

TEST(Timeline, ResamplesEvenlyInTimeWithBothEnds) {
  const std::vector shots{shot_at_x(1, 0), shot_at_x(2, 10), shot_at_x(5, 40)};
  EXPECT_THAT(eye_xs(timeline_of(shots, {.frames = 5})), ElementsAre(0, 10, 20, 30, 40));
  EXPECT_THAT(eye_xs(timeline_of(shots, {.fps = 0.5})), ElementsAre(0, 20, 40));
  EXPECT_THAT(eye_xs(timeline_of(shots, {.fps = 0.01})), ElementsAre(0, 40));
  EXPECT_THAT(eye_xs(timeline_of(shots, {.frames = 1})), ElementsAre(0));
  EXPECT_EQ(timeline_of(shots, {.frames = 5}).at(3).time, 4);
}

TEST(Timeline, ResamplesPathsWithoutDuration) {
  EXPECT_THAT(eye_xs(timeline_of({shot_at_x(3, 7)}, {.frames = 3})), ElementsAre(7, 7, 7));
  const std::vector shots{shot_at_x(0, 0), shot_at_x(0, 2), shot_at_x(0, 8)};
  EXPECT_THAT(eye_xs(timeline_of(shots, {.frames = 5})), ElementsAre(0, 1, 2, 5, 8));
  EXPECT_THAT(eye_xs(timeline_of(shots, {.fps = 60})), ElementsAre(0, 2, 8));
}

TEST(Timeline, MovesTheTargetAndTheLensButNotTheViewport) {
  const Shot from{.target = {-1, 0, -1}, .lens = {.fov_degrees = 80, .near = 1, .far = 10}};
  Shot to{.time = 1, .target = {1, 0, -3}, .lens = {.fov_degrees = 100, .near = 3, .far = 30}};
  to.size = Size{8, 8};
  const Timeline timeline = timeline_of({from, to}, {.frames = 3});
  const View middle = timeline.at(1).views[0];
  EXPECT_TRUE(middle.axes.isIdentity());
  EXPECT_DOUBLE_EQ(middle.window.max().y(), 1);
  EXPECT_EQ(middle.near, 2);
  EXPECT_EQ(middle.far, 20);
  EXPECT_EQ(middle.size, Size());
  EXPECT_EQ(timeline.at(2).views[0].size, to.size);
}

TEST(Timeline, ACutLandsOnOneFrameAndIsNeverCrossed) {
  const std::vector shots{shot_at_x(0, 0), shot_at_x(0.1, 1), shot_at_x(0.3, 100, true),
                          shot_at_x(0.9, 101)};
  for (int64_t frames = 2; frames < 200; ++frames) {
    const Timeline timeline = timeline_of(shots, {.frames = frames});
    const int64_t first_after = (frames + 1) / 3;
    ASSERT_THAT(cut_frames(timeline), ElementsAre(first_after)) << frames;
    const std::vector<double> xs = eye_xs(timeline);
    for (int64_t frame = 0; frame < frames; ++frame) {
      ASSERT_TRUE(frame < first_after ? xs[frame] <= 1 : xs[frame] >= 100) << frames;
    }
  }
  const Timeline jump = timeline_of(
      {shot_at_x(0, 0), shot_at_x(1, 2), shot_at_x(1, 50, true), shot_at_x(2, 52)}, {.frames = 5});
  EXPECT_THAT(eye_xs(jump), ElementsAre(0, 1, 50, 51, 52));
  EXPECT_THAT(cut_frames(jump), ElementsAre(2));
}

TEST(Timeline, GathersTheViewsOfAFrame) {
  const Path path{{"eye", {shot_at_x(0, 0), shot_at_x(1, 1), shot_at_x(2, 2)}},
                  {"sun", {shot_at_x(1, 10), shot_at_x(2, 20, true)}}};
  const Timeline by_row(kNoScene, path, {});
  ASSERT_EQ(by_row.frame_count(), 3);
  EXPECT_EQ(by_row.at(0).views.size(), 1);
  const Moment last = by_row.at(2);
  ASSERT_EQ(last.views.size(), 2);
  EXPECT_EQ(last.views[1].name, "sun");
  EXPECT_FALSE(last.views[0].cut);
  EXPECT_TRUE(last.views[1].cut);

  const Moment early = Timeline(kNoScene, path, {.frames = 5}).at(1);
  ASSERT_EQ(early.views.size(), 2);
  EXPECT_EQ(early.views[0].eye.x(), 0.5);
  EXPECT_EQ(early.views[1].eye.x(), 10);
}

TEST(Timeline, TiltingToTheVerticalDoesNotSpinTheImage) {
  const Shot level{.target = {1, 0, 0}};
  const Shot down{.target = {0, -1, 0}};
  const Timeline timeline = timeline_of({down, level, down, down}, {.frames = 13});
  for (int64_t frame = 0; frame < 13; ++frame) {
    EXPECT_THAT(Vector3d(timeline.at(frame).views[0].axes.col(0)), is_near(Vector3d(0, 0, 1)));
  }
}

TEST(Timeline, NamesTheRowsWhereTheTargetMeetsTheEye) {
  EXPECT_THAT(refusal_of([] { timeline_of({{}, {.target = {0, 0, 0}}}); }),
              HasSubstr("row 2: the target equals the eye"));
  const std::vector<Shot> about_turn{{.line = 2}, {.time = 1, .target = {0, 0, 2}, .line = 3}};
  EXPECT_THAT(refusal_of([&] { timeline_of(about_turn, {.frames = 4}); }),
              HasSubstr("frame 1, between the path's line 2 and line 3"));
  EXPECT_EQ(timeline_of(about_turn, {.frames = 3}).at(1).views[0].axes.col(2), Vector3d(0, 0, -1));
}

TEST(Timeline, RefusesUnusableOptions) {
  const std::vector shots{shot_at_x(0, 0), shot_at_x(1, 1)};
  for (const auto& refused : std::vector<std::pair<TimelineOptions, std::string>>{
           {{.frames = 0}, "at least 1"},
           {{.frames = (1 << 20) + 1}, "limit of 1048576"},
           {{.fps = 1e300}, "limit of 1048576"},
           {{.fps = -1}, "above 0"},
           {{.frames = 2, .fps = 2}, "not both"},
           {{.size = {8193, 1}}, "limit of 8192"},
           {{.size = {8192, 1}, .render_scale = 2}, "limit of 8192"},
           {{.size = {0, 1}}, "no pixels"},
           {{.samples = 3}, "1, 2, 4, 8 or 16"},
           {{.samples = 32}, "1, 2, 4, 8 or 16"},
           {{.render_scale = 0}, "render scale"}}) {
    EXPECT_THAT(refusal_of([&] { timeline_of(shots, refused.first); }), HasSubstr(refused.second));
  }
  EXPECT_EQ(timeline_of(shots, {.frames = 1 << 20}).at((1 << 20) - 1).views[0].eye.x(), 1);
  EXPECT_THAT(refusal_of([&] { return timeline_of(shots).at(2); }), HasSubstr("no frame 2"));
  EXPECT_THAT(refusal_of([] { Timeline(kNoScene, {}, {}); }), HasSubstr("no camera"));
}

void slide_node(Scene& scene, uint32_t node, const Eigen::Vector3f& to) {
  scene.motions.push_back(
      {.node = node,
       .translation = {.times = {0, 2}, .values = {0, 0, 0, to.x(), to.y(), to.z()}}});
}

TEST(Timeline, UsesTheScenesCameraWithoutItsScale) {
  Scene scene;
  const Eigen::AngleAxisd turn(0.7, Vector3d(1, 2, 3).normalized());
  scene.nodes.push_back(
      {.local = Transform(Eigen::Translation3d(1, 2, 3) * turn * Eigen::Scaling(2.0, 3.0, 4.0))});
  scene.cameras.push_back({0, {.fov_degrees = 90, .near = 0.5}});
  const Timeline still(scene, {}, {});
  ASSERT_EQ(still.frame_count(), 1);
  const View view = still.at(0).views[0];
  EXPECT_EQ(view.eye, Vector3d(1, 2, 3));
  EXPECT_TRUE(view.axes.isApprox(turn.toRotationMatrix()));
  EXPECT_DOUBLE_EQ(view.window.max().y(), 1);
  EXPECT_EQ(view.near, 0.5);

  slide_node(scene, 0, {8, 0, 0});
  EXPECT_EQ(Timeline(scene, {}, {}).frame_count(), 61);
  EXPECT_THAT(eye_xs(Timeline(scene, {}, {.frames = 3})), ElementsAre(0, DoubleEq(4), 8));

  scene.motions[0].rest.scale.z() = 0;
  EXPECT_THAT(refusal_of([&] { Timeline(scene, {}, {}); }),
              AllOf(HasSubstr("camera on node 0"), HasSubstr("singular")));
}

TEST(Timeline, TheScenesScaleAndBoundsFillInNearAndFar) {
  Scene scene;
  add_cube_sized(scene, Vector3d::Zero(), 0.01);
  EXPECT_LT(Timeline(scene, {{"", {Shot{}}}}, {}).at(0).views[0].near, 1e-3);

  slide_node(scene, 0, {0, 0, -90});
  const Shot start{.eye = {0, 0, 10}, .lens = {.orthographic = true, .ortho_height = 1}};
  Shot end = start;
  end.time = 2;
  const Timeline timeline(scene, {{"", {start, end}}}, {});
  for (const auto& [frame, reach] : {std::pair{1, 100.5}, {0, 10.5}}) {
    EXPECT_GT(timeline.at(frame).views[0].far, reach);
    EXPECT_LT(timeline.at(frame).views[0].far, reach * 1.02);
  }
}

}  // namespace
}  // namespace cull::testing
