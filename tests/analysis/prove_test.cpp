#include "libcull/analysis/prove/prove.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "datasets/faults/fault_cases.h"
#include "libcull/analysis/job.h"
#include "libcull/io/glb_writer.h"
#include "libcull/io/path_csv.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/scene/error.h"
#include "tests/support/test_files.h"
#include "tests/support/threads.h"

namespace cull {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;
using Words = std::vector<std::string>;

/// Like 1920x1080, it is wider than a fixed base, no power of two, and odd on some levels.
constexpr Size kAwkwardSize{540, 135};

ProofOptions at_size(Size size) {
  return {.sizes = {size, size}};
}

Words causes_in(const Proof& proof) {
  Words causes;
  for (const Finding& finding : proof.findings) causes.emplace_back(name_of(finding.cause));
  return causes;
}

std::string_view assurance_of(const Proof& proof, FalseCause cause) {
  return name_of(std::ranges::find(proof.parts, cause, &ProofPart::cause)->assurance);
}

TEST(Prove, AcceptsTheSafeRecipesAndSaysHowFarTheyAreProved) {
  for (const std::string name : {"two-phase", "occluder-prepass", "mobile", "tight"}) {
    SCOPED_TRACE(name);
    const Proof proof = prove(load_recipe(name), at_size(kAwkwardSize));
    EXPECT_THAT(causes_in(proof), IsEmpty());
    EXPECT_EQ(assurance_of(proof, FalseCause::reduction), "proved");
    EXPECT_EQ(assurance_of(proof, FalseCause::footprint), name == "tight" ? "searched" : "proved");
    EXPECT_EQ(assurance_of(proof, FalseCause::projection), "searched");
    EXPECT_EQ(assurance_of(proof, FalseCause::stale), "searched");
  }
}

TEST(Prove, ProvesTheDefaultRecipeAtTheDefaultSize) {
  const Proof proof = prove(Recipe(), {});
  EXPECT_THAT(causes_in(proof), IsEmpty());
  EXPECT_GE(proof.interval_classes, 1920 * 1921 / 2 + 1080 * 1081 / 2);
}

TEST(Prove, ReportsEachCauseOfTheUnsafeRecipes) {
  const std::pair<std::string, Words> expected[] = {
      {"occluder-prepass-published", {"footprint", "reduction"}},
      {"previous-frame-published", {"footprint", "stale"}},
      {"mobile-published", {"reduction", "near-plane", "projection", "bounds", "stale"}},
      {"vkguide-like", {"footprint", "stale"}},
      {"previous-frame", {"stale"}},
      {"reprojected", {"stale"}},
      {"readback", {"stale"}}};
  for (const auto& [name, causes] : expected) {
    // One 2x2 tap starts to skip pixels at over two a texel.
    const Size size = name == "mobile-published" ? Size{1100, 67} : kAwkwardSize;
    EXPECT_THAT(causes_in(prove(load_recipe(name), at_size(size))),
                UnorderedElementsAreArray(causes))
        << name;
  }
}

TEST(Prove, AcceptsLateRecipesWithoutMotion) {
  for (const std::string name : {"previous-frame", "readback"}) {
    ProofOptions options = at_size({135, 67});
    options.is_static = true;
    const Proof proof = prove(load_recipe(name), options);
    EXPECT_THAT(causes_in(proof), IsEmpty()) << name;
    EXPECT_EQ(assurance_of(proof, FalseCause::footprint), "proved");
    EXPECT_EQ(assurance_of(proof, FalseCause::stale), "skipped");
  }
}

TEST(Prove, FindsEveryShippedFaultAtOtherSizes) {
  const testing::ScopedThreads one_thread(1);  // These images are too small to share out.
  std::set<std::pair<std::string, Words>> tried;
  for (const faults::FaultCase& fault : faults::fault_cases()) {
    // A proxy that is too large is the scene's fault, not the recipe's.
    if (fault.is_missed_cull || fault.name == "box-proxy") continue;
    if (!tried.emplace(fault.recipe, fault.overrides).second) continue;
    for (const Size size : {Size{23, 37}, Size{203, 90}}) {
      ProofOptions options = at_size(size);
      options.samples = fault.timeline.samples;
      EXPECT_THAT(causes_in(prove(load_recipe(fault.recipe, fault.overrides), options)),
                  Contains(fault.cause))
          << fault.name << " at " << size.width << "x" << size.height;
    }
  }
}

TEST(Prove, FindsTheSmallestSizeOfARangeThatFails) {
  const Recipe recipe = load_recipe("two-phase", Words{"pyramid.odd_edge=drop"});
  EXPECT_THAT(causes_in(prove(recipe, at_size({16, 16}))), IsEmpty());
  const Proof proof = prove(recipe, {.sizes = {{16, 16}, {32, 16}}});
  ASSERT_THAT(causes_in(proof), ElementsAre("reduction"));
  EXPECT_EQ(proof.findings.front().size, (Size{17, 16}));
  EXPECT_THAT(proof.findings.front().mend, ElementsAre("pyramid.odd_edge=fold"));
}

// A tap reaches the centre of every pixel under its texel, but not every sample.
TEST(Prove, FindsALeakThatOnlyMsaaOpens) {
  ProofOptions options = at_size({120, 68});
  EXPECT_THAT(causes_in(prove(load_recipe("niagara-like"), options)), IsEmpty());
  options.samples = 4;
  EXPECT_THAT(causes_in(prove(load_recipe("niagara-like"), options)), ElementsAre("reduction"));
}

// At this size nothing is large enough to be drawn as an occluder.
TEST(Prove, NeitherFailsNorProvesALeakThatNoSceneShows) {
  const Proof proof = prove(load_recipe("occluder-prepass-published"), at_size({32, 32}));
  EXPECT_THAT(causes_in(proof), IsEmpty());
  EXPECT_EQ(assurance_of(proof, FalseCause::footprint), "searched");
}

TEST(Prove, RefusesUnusableOptions) {
  EXPECT_THROW(prove(Recipe(), {.sizes = {{8, 8}, {16, 4}}}), InputError);
  EXPECT_THROW(prove(Recipe(), at_size({0, 8})), InputError);
  EXPECT_THROW(prove(Recipe(), {.sizes = {{1, 1}, {1920, 1080}}}), InputError);
  EXPECT_THROW(prove(Recipe(), {.samples = 3}), InputError);
}

void expect_reloaded_failure(const Finding& finding, JobOptions options) {
  const testing::TempFolder folder;
  options.scene = folder.path() / "scene.gltf";
  options.path = folder.path() / "path.csv";
  write_gltf(finding.counterexample.scene, options.scene);
  write_path(finding.counterexample.path, options.path);
  const Words& mends = finding.counterexample.overrides;
  options.overrides.insert(options.overrides.end(), mends.begin(), mends.end());

  const Job job(options);
  const Result result = job.run();
  EXPECT_LE(job.scene().objects.size(), 5U);
  EXPECT_EQ(result.size, finding.size);
  EXPECT_GT(result.recipes.front().false_causes[std::to_underlying(finding.cause)], 0U);
}

TEST(Prove, ShrinksToFilesThatFailWithTheSameCause) {
  const JobOptions jobs[] = {
      {.recipes = {"occluder-prepass-published"}},
      {.recipes = {"mobile-published"}},
      {.recipes = {"vkguide-like"}},
      {.timeline = {.samples = 4}, .recipes = {"unity-like"}},
      {.recipes = {"readback"}, .overrides = {"schedule.check_slots=false", "schedule.hold=2"}},
      {.recipes = {"two-phase"},
       .overrides = {"output.capacity=3", "bounds.float_world=true", "bounds.unposed=true",
                     "occluders.fill_holes=true", "projection.ignore_render_scale=true",
                     "projection.ignore_jitter=true", "decision.bias=0"}}};
  for (const JobOptions& job : jobs) {
    const Size size{135, 67};
    const Proof proof =
        prove(load_recipe(job.recipes.front(), job.overrides),
              {.sizes = {size, size}, .samples = job.timeline.samples, .shrinks = true});
    ASSERT_GE(proof.findings.size(), 2U) << job.recipes.front();
    EXPECT_THAT(proof.findings.front().counterexample.overrides, IsEmpty());
    for (const Finding& finding : proof.findings) {
      SCOPED_TRACE(fmt::format("{}: {}", job.recipes.front(), name_of(finding.cause)));
      expect_reloaded_failure(finding, job);
    }
  }
}

}  // namespace
}  // namespace cull
