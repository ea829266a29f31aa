#include "datasets/named_scene.h"
#include "libcull/analysis/job.h"
#include "tests/shaders/examples.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(ShaderExamples, PassAtAnOddSize) {
  const ShaderExamples examples;
  for (const char* file : {"sphere/recipe.toml", "boxes/recipe.toml", "bits/recipe.toml"}) {
    const Proof proof = small_proof(examples.load(file));
    EXPECT_THAT(causes_of(proof), IsEmpty()) << file;
    EXPECT_GT(proof.hole_bounds, 10000) << file;
  }
}

struct Plant {
  const char* name;
  const char* file;
  const char* old_text;
  const char* new_text;
  std::string_view cause;

  friend void PrintTo(const Plant& plant, std::ostream* out) { *out << plant.new_text; }  // NOLINT
};

// clang-format off
constexpr Plant kPlants[] = {
  {"ReductionLosesTexels", "sphere/hiz.glsl", "((texel + 1) * source_size - 1) >> findMSB(size)", "min(first + 1, source_size - 1)", "reduction"},
  {"LevelRoundedDown", "sphere/hiz.glsl", "ceil(log2(", "floor(log2(", "footprint"},
  {"CornersMissTheMiddle", "boxes/boxes.hlsl", "(first >> level) > 1", "(first >> level) > 2", "footprint"},
  {"ReducedByMax", "sphere/hiz.glsl", "farthest = min(", "farthest = max(", "reduction"},
  {"SampledByMax", "sphere/adapter.glsl", "cull_pyramid_min", "cull_pyramid_max", "reduction"},
  {"NearPlaneIgnored", "bits/bits.comp", "if (clip.z >= clip.w) return true;", "", "near-plane"},
  {"RadiusOverDistance", "sphere/hiz.glsl", "tangent_slopes(center.xy, -center.z, radius)",
   "(center.xyxy + vec4(-radius, -radius, radius, radius)) / -center.z", "projection"},
  {"PerspectiveAssumed", "sphere/hiz.glsl", "projection[3][3] == 1", "false", "projection"},
  {"CentredLensAssumed", "sphere/hiz.glsl", "vec4 clip =", "projection[2].xy = vec2(0); vec4 clip =", "projection"},
  {"DistanceForDepth", "sphere/hiz.glsl", "-nearest * 0.9999", "radius - length(center)", "projection"},
  {"SelfOcclusionOnATie", "boxes/boxes.hlsl", "low.z - 1e-6 <= farthest", "low.z < farthest", "compare"},
  {"SelfOcclusionByHalfFloats", "sphere/hiz.glsl", "return farthest;",
   "return uintBitsToFloat((floatBitsToUint(farthest) + 0x1000u) & ~0x1FFFu);", "rounding"},
  {"RenderScaleIgnored", "sphere/adapter.glsl", "cull.uv_scale", "vec2(1)", "projection"},
  {"ListTooShort", "boxes/boxes.hlsl", "thread.x >= boxCount", "thread.x >= min(boxCount, 64)", "overflow"},
};
// clang-format on

class PlantedFault : public ::testing::TestWithParam<Plant> {};

TEST_P(PlantedFault, IsCaughtAndNamed) {
  const Plant& plant = GetParam();
  const ShaderExamples examples;
  examples.replace(plant.file, plant.old_text, plant.new_text);
  // Our own reduction is much the quicker.
  const bool needs_reduce = plant.cause == "reduction" || plant.cause == "rounding";
  const Recipe recipe = examples.load(
      std::filesystem::path(plant.file).replace_filename("recipe.toml"),
      needs_reduce ? std::vector<std::string>() : std::vector<std::string>{"shader.reduce="});
  EXPECT_THAT(causes_of(small_proof(recipe)), ElementsAre(plant.cause));
}

INSTANTIATE_TEST_SUITE_P(Shaders, PlantedFault, ::testing::ValuesIn(kPlants),
                         [](const auto& info) { return info.param.name; });

TEST(PlantedFaults, AFlippedLookupStopsAtTheControlsUnlessTheWiringIsTrusted) {
  const ShaderExamples examples;
  examples.replace("sphere/hiz.glsl", "vec2(0.5, -0.5)", "vec2(0.5, 0.5)");
  examples.replace("sphere/recipe.toml", "reduce =", "#");
  EXPECT_THAT(refusal_of([&] { small_proof(examples.load("sphere/recipe.toml")); }),
              AllOf(HasSubstr("culled 4 of 20 visible"),
                    HasSubstr("shader.origin=bottom-left, or with shader.clip_y=down")));
  EXPECT_THAT(
      causes_of(small_proof(examples.load("sphere/recipe.toml", {"shader.trust_wiring=true"}))),
      ElementsAre("projection"));
  EXPECT_THAT(
      causes_of(small_proof(examples.load("sphere/recipe.toml", {"shader.origin=bottom-left"}))),
      IsEmpty());
}

// Texels of 1.875 by 1.055 pixels, as at 1080p: a round footprint always takes in the neighbour.
TEST(PlantedFaults, ALossThatOnlyAStretchedSphereShowsIsFound) {
  const Plant& plant = kPlants[0];
  const ShaderExamples examples;
  examples.replace(plant.file, plant.old_text, plant.new_text);
  const Size size{240, 135};
  EXPECT_THAT(causes_of(prove(examples.load("sphere/recipe.toml"), {.sizes = {size, size}})),
              ElementsAre("reduction"));
}

// One tap for each texel of level 0 keeps a pixel only in the texel under its centre.
Recipe sphere_with_one_tap(const ShaderExamples& examples) {
  return examples.load("sphere/recipe.toml", {"shader.reduce=", "pyramid.cover=tap"});
}

TEST(PlantedFaults, AWrongLevelIsNotBlamedOnAReductionThatLosesNothing) {
  const ShaderExamples examples;
  examples.replace("sphere/hiz.glsl", "ceil(log2(", "floor(log2(");
  EXPECT_THAT(causes_of(small_proof(sphere_with_one_tap(examples))), ElementsAre("footprint"));
}

TEST(PlantedFaults, ALossOfOnlyAnOuterSampleIsFoundUnderMsaa) {
  const ShaderExamples examples;
  const Recipe recipe = sphere_with_one_tap(examples);
  EXPECT_THAT(causes_of(small_proof(recipe)), IsEmpty());
  EXPECT_THAT(causes_of(prove(recipe, {.sizes = {kProofSize, kProofSize}, .samples = 4})),
              ElementsAre("reduction"));
}

TEST(PlantedFaults, AViewThatTheEngineNeverHasIsNoFault) {
  const ShaderExamples examples;
  examples.replace("sphere/hiz.glsl", "projection[3][3] == 1", "false");
  const Recipe recipe = examples.load("sphere/recipe.toml",
                                      {"shader.unsupported_views=orthographic", "shader.reduce="});
  EXPECT_THAT(causes_of(small_proof(recipe)), IsEmpty());

  const Path path{{"", {{.lens = {.orthographic = true, .ortho_height = 50, .far = 100}}}}};
  const Job job(
      {.timeline = {.size = {32, 32}}, .recipes = {"own"}, .own_recipes = {{"own", recipe}}},
      open_scene("rooms"), path);
  EXPECT_THAT(refusal_of([&] { (void)job.run(); }),
              HasSubstr("unsupported_views lists orthographic"));
}

TEST(PlantedFaults, TheRecipesOwnStagesAreToldFromTheShaders) {
  const ShaderExamples examples;
  const auto causes_with = [&](const std::vector<std::string>& overrides) {
    return causes_of(small_proof(examples.load("boxes/recipe.toml", overrides)));
  };
  EXPECT_THAT(causes_with({"occluders.source=previous-frame", "schedule.second_phase=false",
                           "schedule.final_test=false"}),
              ElementsAre("stale"));
  EXPECT_THAT(causes_with({"bounds.inflate=-0.3", "occluders.fill_holes=true"}),
              ElementsAre("bounds", "occluder"));
  // The shader has its own rule for the level, so ours is neither obeyed nor blamed.
  EXPECT_THAT(causes_with({"mip.rule=floor", "projection.flip_y=true"}), IsEmpty());
}

TEST(PlantedFaults, AReductionAloneIsJudgedWithOurTest) {
  const ShaderExamples examples;
  const std::vector<std::string> alone{"shader.test="};
  EXPECT_THAT(causes_of(small_proof(examples.load("sphere/recipe.toml", alone))), IsEmpty());
  examples.replace("sphere/hiz.glsl", "x <= last.x", "x < last.x");
  EXPECT_THAT(causes_of(small_proof(examples.load("sphere/recipe.toml", alone))),
              ElementsAre("reduction"));
}

}  // namespace
}  // namespace cull::testing
