#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/report/explain_report.h"
#include "tests/report/flat_scene.h"
#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

Explanation explained(const FlatScene& flat, const Question& question) {
  return explain(*flat.job(), question).front();
}

std::vector<std::pair<int, int>> texels_with(const TestSteps& test, TexelUse use) {
  std::vector<std::pair<int, int>> places;
  for (const Texel& texel : test.list(use, 100).farthest) places.emplace_back(texel.x, texel.y);
  return places;
}

TEST(Explain, NamesTheTexelThatAFootprintSkipped) {
  const Explanation explanation = explained(slit_scene({"mip.offset=-1"}), {.object = "peeper"});
  const TestSteps& test = explanation.test.value();
  EXPECT_EQ(explanation.standing.false_cause, FalseCause::footprint);
  EXPECT_EQ(explanation.lost.size(), 16U);
  EXPECT_EQ(test.level(), 3);
  EXPECT_THAT(texels_with(test, TexelUse::read), UnorderedElementsAre(Pair(1, 1), Pair(3, 1)));
  EXPECT_THAT(texels_with(test, TexelUse::missed), ElementsAre(Pair(2, 1)));
  EXPECT_EQ(test.culprit.value().kind, Culprit::Kind::not_read);
  EXPECT_EQ(test.culprit.value().texel.x, 2);
  ASSERT_EQ(explanation.occluders.size(), 2U);
  EXPECT_EQ(explanation.occluders[0].samples, 24U);
}

TEST(Explain, GivesTheSameDistancesInEveryEncoding) {
  for (const std::string encoding : {"reverse", "standard", "linear", "radial"}) {
    const TestSteps test =
        explained(slit_scene({"depth.encoding=" + encoding}), {.object = "hermit"}).test.value();
    EXPECT_NEAR(test.item_depth().distance, 30 * (1 - 1e-4), 5e-4) << encoding;
    EXPECT_NEAR(test.looks.back().farthest.value().distance, 10, 1e-4) << encoding;
  }
}

TEST(Explain, NamesTheTexelThatDroppedAnOddEdge) {
  FlatScene flat({65, 64});
  flat.add("wall", 0, 0, 64, 64, 10);
  flat.add("peeper", 58, 8, 65, 12, 20);
  flat.options.overrides = {"pyramid.odd_edge=drop"};
  const Explanation explanation = explained(flat, {.pixel = Pixel{64, 9}});
  EXPECT_EQ(explanation.standing.false_cause, FalseCause::reduction);
  const Culprit culprit = explanation.test.value().culprit.value();
  EXPECT_EQ(culprit.kind, Culprit::Kind::lost_depth);
  EXPECT_EQ(culprit.texel.level, 1);
  EXPECT_EQ(culprit.texel.x, 31);
  EXPECT_NEAR(culprit.texel.depth.distance, 10, 1e-4);
  EXPECT_NEAR(culprit.should_hold.distance, 20, 1e-4);
  EXPECT_EQ(culprit.source.value().x, 64);
  EXPECT_TRUE(culprit.source_left_out);
}

TEST(Explain, FollowsARefinementToTheLevelThatDecided) {
  FlatScene flat = slit_scene({"footprint.refine=3"});
  flat.add("shy", 26, 20, 38, 24, 20);  // Level 3 fits it, but level 4 takes in the slit.
  flat.options.overrides.emplace_back("mip.offset=1");
  const TestSteps test = explained(flat, {.object = "shy"}).test.value();
  ASSERT_EQ(test.looks.size(), 2U);
  EXPECT_EQ(test.looks[0].level, 4);
  EXPECT_TRUE(std::isinf(test.looks[0].farthest.value().distance));
  EXPECT_EQ(test.level(), 3);
  EXPECT_THAT(texels_with(test, TexelUse::read), UnorderedElementsAre(Pair(3, 2), Pair(4, 2)));
}

TEST(Explain, DoesNotClaimToKnowWhatAnInterruptedDescentRead) {
  const TestSteps test =
      explained(slit_scene({"footprint.kind=quadtree"}), {.object = "peeper"}).test.value();
  EXPECT_EQ(test.list(TexelUse::read, 0).count, 0U);
  EXPECT_EQ(test.list(TexelUse::missed, 0).count, 0U);
  EXPECT_EQ(test.list(TexelUse::unknown, 0).count, 2U);
  EXPECT_FALSE(test.looks.back().farthest);
}

TEST(Explain, TellsWhichStepSettledTheVerdict) {
  struct Case {
    std::vector<std::string> overrides;
    std::string object;
    int64_t frame;
    Phase phase;
    std::string reason;
  };
  const std::string no_final = "schedule.final_test=false";
  for (const Case& c : std::vector<Case>{
           {{}, "hermit", 1, Phase::final_test, "failed"},
           {{}, "stray", 1, Phase::frustum, "outside the right plane"},
           {{}, "ghost", 1, Phase::absent, "hidden"},
           {{no_final}, "peeper", 0, Phase::second_draw, "passed"},
           {{no_final}, "hermit", 1, Phase::first_draw, "chosen as an occluder"},
           {{no_final, "occluders.source=all", "schedule.second_phase=false"},
            "hermit",
            0,
            Phase::only_test,
            "failed"},
           {{"schedule.latency=1"}, "hermit", 0, Phase::no_depth, "nothing yet"},
           {{"schedule.latency=1"}, "hermit", 1, Phase::late_result, "the result of frame 0"},
           {{"schedule.hold=2", "bypass.entering=true"}, "hermit", 1, Phase::hold, "hold=2"},
           {{"bypass.entering=true"}, "hermit", 0, Phase::bypass, "first frame"},
           {{"bypass.aspect=3"}, "peeper", 0, Phase::bypass, "aspect=3"},
           {{"bypass.distance=25"}, "peeper", 0, Phase::bypass, "distance=25"},
           {{"drop.size=5", "drop.distance=50"}, "hermit", 0, Phase::drop, "drop.size"},
           {{"drop.size=1", "drop.distance=25"}, "hermit", 0, Phase::drop, "drop.distance"},
           {{"output.capacity=2"}, "peeper", 0, Phase::overflow, "capacity=2"},
           {{"method=frustum"}, "hermit", 0, Phase::frustum, "no occlusion"}}) {
    FlatScene flat = slit_scene(c.overrides);
    flat.add("stray", 80, 8, 84, 12, 20);
    flat.scene.nodes[flat.add("ghost", 8, 8, 12, 12, 5)].visible = false;
    flat.path = {flat.track({0, 0})};
    const Ruling ruling = explained(flat, {.frame = c.frame, .object = c.object}).ruling;
    EXPECT_EQ(name_of(ruling.phase), name_of(c.phase)) << c.reason;
    EXPECT_THAT(ruling.reason, HasSubstr(c.reason));
  }
}

TEST(Explain, FollowsWhatShowsAtAPixelThroughNearbyFramesOfOneView) {
  FlatScene flat = slit_scene({"mip.offset=-1"});
  flat.path = {flat.track({0, 0, 0}, "still"), flat.track({40, 0, 2}, "moving")};
  const Explanation explanation =
      explained(flat, {.frame = 1, .view = "moving", .pixel = Pixel{21, 9}});
  EXPECT_EQ(explanation.item, 2U);
  std::vector<Verdict> verdicts;
  verdicts.reserve(explanation.nearby.size());
  for (const NearbyFrame& nearby : explanation.nearby) verdicts.push_back(nearby.standing.verdict);
  EXPECT_THAT(verdicts, ElementsAre(Verdict::outside, Verdict::occluded, Verdict::occluded));
}

TEST(Explain, ChoosesTheClusterThatLostPixels) {
  FlatScene flat = slit_scene({"mip.offset=-1"});
  Mesh& mesh = flat.scene.meshes[3];
  const Mesh& peeper = flat.scene.meshes[2];
  for (const Eigen::Vector3f& p : peeper.positions)
    mesh.positions.emplace_back(p.x(), p.y() - 16, p.z());
  mesh.triangles.insert(mesh.triangles.end(), {{4, 5, 6}, {4, 6, 7}});
  mesh.cluster_starts = {0, 2};
  EXPECT_EQ(explained(flat, {.object = "hermit"}).item, 4U);
  EXPECT_FALSE(explained(flat, {.object = "hermit", .cluster = 0}).is_false_cull());
}

TEST(Explain, RefusesQuestionsWithoutAnAnswer) {
  const auto refusal = [](const Question& question) {
    return refusal_of([&] { explained(slit_scene(), question); });
  };
  EXPECT_THAT(refusal({.object = "wall"}), AllOf(HasSubstr("0 'wall'"), HasSubstr("1 'wall'")));
  EXPECT_THAT(refusal({.object = "hermti"}), HasSubstr("3 'hermit'"));
  EXPECT_THAT(refusal({.object = "4"}), HasSubstr("0..3"));
  EXPECT_THAT(refusal({.frame = 1, .object = "2"}), HasSubstr("0..0"));
  EXPECT_THAT(refusal({.view = "left", .object = "2"}), HasSubstr("no view 'left'"));
  EXPECT_THAT(refusal({.object = "2", .cluster = 1}), HasSubstr("no cluster 1"));
  EXPECT_THAT(refusal({.pixel = Pixel{64, 0}}), HasSubstr("outside the view"));
  EXPECT_THAT(refusal({.pixel = Pixel{21, 40}}), HasSubstr("nothing shows"));
  EXPECT_THAT(refusal({}), HasSubstr("either"));
  EXPECT_THAT(refusal_of([] { parse_pixel("3x4"); }), HasSubstr("X,Y"));
}

TEST(Explain, ReportsTheCulpritInTextAndJson) {
  FlatScene flat = slit_scene({"mip.offset=-1"});
  flat.scene.nodes[2].name = "\x1b[2J\xff";
  const auto job = flat.job();
  const std::vector<Explanation> explanations = explain(*job, {.object = "2"});
  EXPECT_THAT(explanation_text(*job, explanations, {}),
              AllOf(HasSubstr("FALSE CULL  object 2 '\\x1b[2J"), HasSubstr("16 pixels lost"),
                    HasSubstr("x 14..29, y 8..11"), HasSubstr("texel 2,1 of level 3 holds sky"),
                    HasSubstr("--set mip.offset=0")));
  const auto json = nlohmann::json::parse(explanation_json(*job, explanations, {}))["decisions"][0];
  EXPECT_EQ(json["cause"], "footprint");
  EXPECT_EQ(json["test"]["culprit"]["texel"]["x"], 2);
  EXPECT_TRUE(json["test"]["culprit"]["texel"]["distance"].is_null());
  EXPECT_NEAR(json["test"]["margin"].get<double>(), 10, 0.01);
}

/// Holds the texels that an explanation lists against the verdict that the recipe really gave.
class ListingCheck final : public Observer {
 public:
  void on_judged(const JudgedView& judged) override {
    SCOPED_TRACE(judged.recipe.name);
    judged.in_frustum.for_each([&](uint32_t item) { check(explain_item(judged, item)); });
  }

  int culled = 0;
  int keepers = 0;

 private:
  void check(const Explanation& explanation) {
    const Phase phase = explanation.ruling.phase;
    if (phase >= Phase::second_draw && phase <= Phase::final_test) {
      EXPECT_TRUE(explanation.ruling.is_by_test);
    }
    if (!explanation.ruling.is_by_test || !explanation.test) return;
    const TestSteps& test = *explanation.test;
    const std::optional<StoredDepth>& farthest = test.looks.back().farthest;
    if (!farthest) return;
    const Texel read = test.list(TexelUse::read, 1).farthest.at(0);
    EXPECT_EQ(read.depth.value, farthest->value);
    EXPECT_EQ(read.hides, explanation.standing.verdict == Verdict::occluded);
    culled += read.hides ? 1 : 0;
    if (explanation.standing.false_cause != FalseCause::footprint) return;
    keepers += test.culprit && test.culprit->kind == Culprit::Kind::not_read ? 1 : 0;
  }
};

TEST(Explain, ListsTexelsThatAccountForEveryRecipesVerdicts) {
  FlatScene flat({93, 71});
  std::mt19937 random(7);
  const auto below = [&](int limit) { return static_cast<float>(random() % (8 * limit)) / 8; };
  for (const float left : {-9.0F, 25.0F, 59.0F}) flat.add("slat", left, 0, left + 32, 71, 4);
  for (int i = 0; i < 40; ++i) {
    const float left = below(90) - 4;
    const float top = below(70) - 4;
    flat.add("", left, top, left + 1 + below(16), top + 1 + below(12), 10 + static_cast<float>(i));
  }
  flat.path = {flat.track({0, 1.5, 4})};
  for (const std::string_view name : builtin_recipe_names())
    flat.options.recipes.emplace_back(name);
  ListingCheck check;
  static_cast<void>(flat.job()->run({&check}));
  EXPECT_GT(check.culled, 100);
  EXPECT_GT(check.keepers, 0);
}

}  // namespace
}  // namespace cull::testing
