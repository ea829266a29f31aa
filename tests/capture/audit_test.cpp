#include <set>

#include "libcull/analysis/stage.h"
#include "raster/rasterizer.h"
#include "tests/capture/captures.h"
#include "tests/support/random_numbers.h"
#include "tests/support/small_scenes.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Audit, SortsBoundsByWhatTheDepthJustifies) {
  Capture capture = wall_capture();
  capture.samples[0].values[64 * 5 + 3] = 0;
  capture.objects.bounds = {card(3.2, 4.2, 10.2, 7.8, 20),  // Over the one hole.
                            card(3.6, 4.2, 10.2, 7.8, 20),  // Over its pixel, but not its centre.
                            card(20, 20, 30, 30, 5.0002),   // A tie.
                            card(20, 20, 30, 30, 5.002, true), card(70, 0, 80, 9, 1, true),
                            card(20, 20, 30, 30, 5, true),     card(20, 20, 30, 30, 4.998),
                            card(20, 20, 30, 30, 0.05)};
  const AuditResult result = Audit(capture).run();
  EXPECT_THAT(result.unjustified, ElementsAre(0, 6));
  EXPECT_THAT(result.marginal, ElementsAre(2));
  EXPECT_THAT(result.missed, ElementsAre(3, 4));
  EXPECT_EQ(result.occluded, 1U);
  EXPECT_EQ(result.worst.at(0).samples, 100U);
  EXPECT_EQ(result.worst.at(1).witness, (SamplePlace{3, 5, 0}));
  EXPECT_THAT(Audit(capture, {.tolerance = 0.001}).run().unjustified, ElementsAre(0));
}

TEST(Audit, FollowsASpheresTrueOutline) {
  // It ends at column 48.86, where radius over distance gives 47.84.
  for (const auto& [first_open, shows] : {std::pair(48, true), {49, false}}) {
    Capture capture = wall_capture();
    for (int i = 0; i < 64 * 64; ++i)
      capture.samples[0].values[i] = i % 64 < first_open ? 0.05F : 0;
    capture.objects.bounds = {{{1, 0, -4}, Eigen::Vector3d::Constant(0.98), true}};
    EXPECT_EQ(Audit(capture).run().unjustified.size(), shows ? 1U : 0U);
  }
}

TEST(Audit, ReadsDepthUnderAnObliqueNearPlane) {
  Capture capture = wall_capture();
  capture.conventions.projection(2, 0) = 0.01;
  for (int i = 0; i < 64 * 64; ++i) {
    capture.samples[0].values[i] += 0.01F * (static_cast<float>(i % 64) - 31.5F) / 32;
  }
  capture.objects.bounds = {card(0, 0, 64, 64, 5.01), card(0, 0, 64, 64, 4.99)};
  const AuditResult result = Audit(capture).run();
  EXPECT_EQ(result.occluded, 1U);
  EXPECT_EQ(result.worst.at(0).samples, 64U * 64);
}

TEST(Audit, TakesFlattenedBoundsAsTheyAre) {
  Capture capture = wall_capture();
  capture.objects.bounds.assign(2, {{0, 0, 0}, {1, 1, 1}});
  capture.objects.transforms.assign(2, CapturedTransform::Zero());
  capture.objects.transforms[0] << 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -4;
  capture.objects.transforms[1](2, 3) = -4;
  const AuditResult result = Audit(capture).run();
  EXPECT_THAT(result.unjustified, ElementsAre(0));
  EXPECT_EQ(result.worst.at(0).samples, 16U * 16);
}

// The rasterizer shares nothing with the audit's rays, and the plain loop of `explain` has no
// pyramid, so all three must agree but for edges.
TEST(Audit, AgreesWithTheRasterizerOnRandomBoxes) {
  RandomNumbers random(3);
  Capture capture = wall_capture();
  for (int i = 0; i < 64 * 64; ++i) {
    const int distance = 2 + i % 64 / 9 + i / 64 % 5;
    capture.samples[0].values[i] = random.one_in(300) ? 0 : 0.1F / static_cast<float>(distance);
  }
  Scene scene;
  for (int i = 0; i < 300; ++i) {
    Transform transform(
        Eigen::Translation3d(random.real(-9, 9), random.real(-9, 9), random.real(-14, 1)));
    transform.rotate(Eigen::AngleAxisd(
        random.real(0, 6),
        Eigen::Vector3d(random.real(-1, 1), random.real(-1, 1), 0.3).normalized()));
    transform.scale(Eigen::Vector3d(random.magnitude(0.02, 5), random.magnitude(0.02, 2),
                                    random.magnitude(0.02, 2)));
    Mesh cube = unit_cube();
    cube.material.double_sided = true;
    add_object(scene, cube, transform);
    capture.objects.bounds.push_back({{0, 0, 0}, {1, 1, 1}});
    capture.objects.transforms.emplace_back(transform.affine());
  }
  const Audit audit(capture);
  const Stage stage(scene);
  const View view = square_view();
  int showing = 0;
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    std::set<std::pair<int, int>> fragments;
    raster::for_each_fragment(stage.through(view).draw_of(object), {64, 64, 1},
                              [&](const raster::Fragment& f) {
                                if (f.depth > capture.samples[0].at(f.x, f.y))
                                  fragments.emplace(f.x, f.y);
                              });
    const size_t found = audit.tester().showing_samples(object).size();
    EXPECT_NEAR(found, fragments.size(), 1 + fragments.size() / 50.0) << object;
    if (found > 2) {
      EXPECT_EQ(audit.tester().exposure(object), audits::Exposure::shows);
    }
    if (object < 20) {
      EXPECT_EQ(audit.explain({.object = std::to_string(object)}).showing, found);
    }
    showing += found > 0 ? 1 : 0;
  }
  EXPECT_GT(showing, 30);
  EXPECT_GT(audit.run().occluded, 30U);
}

/// Three boxes drawn against the sky, and three hidden by the wall below.
Capture half_wall_capture() {
  Capture capture = wall_capture(32);
  for (const double left : {4, 24, 44}) {
    capture.objects.bounds.push_back(card(left, 8, left + 8, 16, 20, true));
    capture.objects.bounds.push_back(card(left, 40, left + 8, 48, 20));
  }
  return capture;
}

TEST(AuditHints, NameTheConventionThatFits) {
  const auto said = [](const std::function<void(Conventions&)>& slip) {
    Capture capture = half_wall_capture();
    slip(capture.conventions);
    std::string text;
    const std::string refusal = refusal_of([&] {
      const AuditResult result = Audit(capture).run();
      text = result.passes() ? "passes" : result.hints.at(0).text;
    });
    return text.empty() ? refusal : text;
  };
  EXPECT_EQ(said([](Conventions&) {}), "passes");
  EXPECT_THAT(said([](Conventions& c) { c.starts_at_bottom = true; }), HasSubstr("flipped Y"));
  EXPECT_THAT(said([](Conventions& c) { c.clip_y_down = true; }), HasSubstr("flipped Y"));
  EXPECT_THAT(said([](Conventions& c) { c.projection.transposeInPlace(); }),
              HasSubstr("transposed"));
  EXPECT_THAT(said([](Conventions& c) { c.depth.encoding = DepthEncoding::standard; }),
              HasSubstr("\"reverse\""));
  EXPECT_THAT(said([](Conventions& c) { c.depth.encoding = DepthEncoding::linear; }),
              HasSubstr("\"reverse\""));
}

TEST(AuditHints, NameAFlippedYThatChangesNoVerdict) {
  Capture capture = wall_capture();
  std::fill_n(capture.samples[0].values.begin(), 64 * 32, 0.025F);
  capture.objects.bounds = {card(0, 0, 64, 32, 4, true), card(0, 32, 64, 64, 5, true),
                            card(8, 8, 16, 16, 20)};
  EXPECT_TRUE(Audit(capture).run().passes());
  capture.conventions.starts_at_bottom = true;
  const AuditResult result = Audit(capture).run();
  EXPECT_THAT(result.unjustified, IsEmpty());
  ASSERT_EQ(result.hints.size(), 1U);
  EXPECT_EQ(result.hints[0].code, "flipped-y");
}

TEST(AuditHints, StaySilentForAFaultOrAnIdleCuller) {
  Capture capture = half_wall_capture();
  capture.objects.bounds[0].is_drawn = false;
  EXPECT_THAT(Audit(capture).run().hints, IsEmpty());
  capture = wall_capture();
  capture.objects.bounds.assign(50, card(8, 8, 16, 16, 20, true));
  EXPECT_TRUE(Audit(capture).run().passes());
}

TEST(Audit, RefusesWhatItCannotJudge) {
  Capture capture = wall_capture();
  capture.objects.bounds = {card(70, 0, 80, 9, 1)};
  const auto refusal = [&] { return refusal_of([&] { (void)Audit(capture).run(); }); };
  EXPECT_THAT(refusal(), HasSubstr("nothing was tested"));
  std::ranges::fill(capture.samples[0].values, 1.0F);
  EXPECT_THAT(refusal(), HasSubstr("holds only 1, the near plane"));
  capture.samples[0].values[65] = 5;
  EXPECT_THAT(refusal(), HasSubstr("5 at pixel 1,1"));
  capture.conventions.viewport = {40, 0, 32, 32};
  EXPECT_THAT(refusal(), HasSubstr("32x32 at 40,0 is empty or leaves the depth's 64x64"));
}

}  // namespace
}  // namespace cull::testing
