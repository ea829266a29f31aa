#include "datasets/faults/fault_cases.h"
#include "libcull/analysis/audit/frame_capture.h"
#include "tests/capture/captures.h"
#include "tests/support/jobs.h"
#include "tests/support/random_numbers.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;

Scene cluttered_scene() {
  RandomNumbers random(9);
  Scene scene;
  for (int i = 0; i < 60; ++i) {
    Transform transform(
        Eigen::Translation3d(random.real(-7, 7), random.real(-5, 2), random.real(-30, -5)));
    transform.rotate(Eigen::AngleAxisd(random.real(0, 6), Eigen::Vector3d(1, 2, 3).normalized()));
    add_object(scene, unit_cube(), transform.scale(random.magnitude(0.2, 2)), "=a,\"b\"");
  }
  add_wall(scene, {-9, 34, 50, 73}, 4);
  return scene;
}

/// Through the files, as users get it.
void expect_clean(const JudgedView& judged, const std::string& words) {
  SCOPED_TRACE(words);
  const TempFolder folder;
  const CaptureStyle style = parse_capture_style(words);
  write_capture(capture_of(judged, style), style.container, folder.path());
  Capture capture = read_capture(folder.path());
  const AuditResult result = Audit(capture).run();
  EXPECT_TRUE(result.passes());
  EXPECT_GT(result.occluded, 3U);
  for (const uint32_t object : result.missed) EXPECT_FALSE(judged.visible.contains(object));

  // The wall is the last, and shows.
  capture.objects.bounds.back().is_drawn = false;
  capture.objects.transforms.back()(2, 3) += 0.5;
  EXPECT_THAT(Audit(capture).run().unjustified, Contains(capture.objects.bounds.size() - 1));
}

TEST(OwnFrames, AuditCleanInEveryFormatAndConvention) {
  JobOptions options = small_job();
  options.timeline.size = {48, 32};
  run_watching(Job(options, cluttered_scene(), still_path(1)), [](const JudgedView& judged) {
    int turn = 0;
    for (const std::string_view container : kContainerNames) {
      for (const std::string_view format : kTexelFormatNames) {
        // Three encodings and eight conventions take turns, so each format meets each encoding.
        expect_clean(
            judged,
            fmt::format("{},{},{},{},{}{}", container, format, kEncodingNames[turn % 3],
                        turn / 3 % 2 == 0 ? "top-left" : "bottom-left",
                        turn / 6 % 2 == 0 ? "y-up" : "y-down", turn / 12 % 2 == 0 ? "" : ",gl-z"));
        ++turn;
      }
    }
  });
}

TEST(OwnFrames, AuditCleanWithJitterSamplesScaleSpheresAndAnOrthographicView) {
  JobOptions options = small_job("two-phase", {"bounds.shape=sphere"});
  options.timeline = {.size = {48, 32}, .samples = 4, .jitter = true, .render_scale = 0.75};
  Path path = still_path(2);
  path[0].shots[1].lens = {.orthographic = true, .ortho_height = 9, .near = 0.5, .far = 60};
  run_watching(Job(options, cluttered_scene(), path), [](const JudgedView& judged) {
    for (const char* words : {"reverse", "standard,bottom-left,d24s8,gl-z", "linear,y-down"})
      expect_clean(judged, words);
  });
}

AuditResult audit_last_frame(const faults::FaultCase& fault, JobOptions options, uint32_t& victim) {
  options.timeline = fault.timeline;
  Capture capture;
  run_watching(Job(options, fault.scene, fault.path),
               [&](const JudgedView& judged) { capture = capture_of(judged); });
  victim = std::ranges::find(capture.objects.names, fault.scene.name_of(fault.victim)) -
           capture.objects.names.begin();
  return Audit(capture).run();
}

TEST(OwnFrames, ShowEveryShippedFault) {
  for (const faults::FaultCase& fault : faults::fault_cases()) {
    SCOPED_TRACE(fault.name);
    uint32_t victim = 0;
    const AuditResult faulty =
        audit_last_frame(fault, small_job(fault.recipe, fault.overrides), victim);
    EXPECT_THAT(fault.is_missed_cull ? faulty.missed : faulty.unjustified, Contains(victim));
    const AuditResult sound = audit_last_frame(fault, small_job(), victim);
    EXPECT_THAT(sound.unjustified, IsEmpty());
    EXPECT_TRUE(sound.passes());
  }
}

}  // namespace
}  // namespace cull::testing
