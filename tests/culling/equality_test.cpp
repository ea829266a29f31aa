// Pyramids and verdicts are the same bits on every instruction set, thread count and device.
// CULLCHECK_TEST_BOXES raises the number of boxes, for a run on a real GPU.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "tests/culling/kernel_inputs.h"
#include "tests/support/backends.h"
#include "tests/support/small_scenes.h"
#include "tests/support/threads.h"

namespace cull {
namespace {

struct KernelRun {
  std::vector<std::vector<int32_t>> levels;
  Verdicts verdicts;
  std::vector<std::vector<uint32_t>> list;  ///< Its entries, sorted.
  uint64_t texels_read;
};

struct KernelCase {
  Recipe recipe;
  View view;
  std::shared_ptr<raster::Target> depth;
  PackedBounds bounds;

  [[nodiscard]] KernelRun run_on(Backend& backend) const {
    const kernels::PyramidParams pyramid = pyramid_params(recipe, view, 3);
    const Pass passes[] = {WriteDepthPass{depth, {}},
                           ReducePass{{}, {}, pyramid, recipe.pyramid.build},
                           TestPass{.params = occlusion_params(recipe, view, view, pyramid),
                                    .pyramid = PyramidHandle{},
                                    .output = recipe.output.kind}};
    const std::unique_ptr<Workspace> workspace = backend.make_workspace();
    workspace->submit(passes, bounds, nullptr);
    KernelRun run{.verdicts = workspace->read_verdicts({}),
                  .texels_read = workspace->take_counts().texels_read};
    for (int level = 0; level < pyramid.level_count; ++level)
      run.levels.push_back(workspace->read_level({}, level));
    const std::vector<uint32_t> words = workspace->read_list({});
    const int stride = words_per_entry(recipe.output.kind);
    for (auto word = words.begin(); word != words.end(); word += stride)
      run.list.emplace_back(word, word + stride);
    std::sort(run.list.begin(), run.list.end());
    return run;
  }
};

KernelCase random_case(const Recipe& recipe, uint32_t seed, uint32_t box_count) {
  using Limits = std::numeric_limits<float>;
  testing::RandomNumbers random(seed);
  KernelCase made{recipe, testing::random_view(random, random.pick({9, 300, 300}))};
  made.depth = testing::random_depth(random, made.view);
  // Slopes, so that texels differ in their last bits too.
  for (size_t i = 0; i < made.depth->plane_size() / 2; ++i) {
    made.depth->depths()[i] *= 1 - static_cast<float>(i % 97) * 1e-3F;
  }
  made.bounds.resize(box_count);
  for (uint32_t item = 0; item < box_count; ++item) {
    BoundWords words = testing::words_of(testing::random_box(random, made.view),
                                         recipe.bounds.shape >= BoundShape::sphere);
    if (random.one_in(50)) {
      const float odd = random.pick(
          {0.0F, -0.0F, 1e-40F, 2e-18F, 1e16F, 1e30F, Limits::infinity(), Limits::quiet_NaN()});
      words[random.whole(0, 3)] = odd;
    }
    if (random.one_in(200)) words.fill(0);
    const int flags = random.one_in(30) ? random.whole(0, 3) : kernels::kFlagPresent;
    made.bounds.set(item, words, flags, item % 1000);
  }
  return made;
}

/// The built-in recipes, and each other choice of every setting that reaches the kernels.
std::vector<Recipe> kernel_recipes() {
  std::vector<Recipe> recipes;
  for (const std::string_view name : builtin_recipe_names())
    recipes.push_back(load_recipe(std::string(name)));
  const std::vector<std::vector<std::string>> variants{
      {"decision.bias=0", "output.kind=list"},
      {"decision.bias=0", "decision.tie=cull", "depth.encoding=standard",
       "pyramid.storage=unorm16"},
      {"decision.bias=0", "depth.encoding=linear", "pyramid.storage=f16",
       "pyramid.rounding=nearest"},
      {"decision.bias=0", "depth.encoding=radial", "bounds.shape=sphere"},
      {"decision.bias=0", "footprint.kind=outline"},
      {"pyramid.storage=f16", "pyramid.rounding=toward-zero", "pyramid.reduction=average"},
      {"pyramid.reduction=average", "pyramid.odd_edge=three-wide", "depth.encoding=linear"},
      {"pyramid.reduction=nearest", "pyramid.odd_edge=fold", "pyramid.build=four-levels-a-pass"},
      {"pyramid.odd_edge=drop", "pyramid.shift=1", "rect.address=uv"},
      {"footprint.filter=bilinear", "bounds.depth=closest-point", "rect.square=true"},
      {"footprint.filter=bilinear", "footprint.kind=centre", "mip.rule=ceil", "mip.size=area"},
      {"footprint.kind=quadtree", "footprint.budget=20", "projection.near_plane=whole-screen"},
      {"decision.bias_unit=stored", "bounds.depth=centre", "projection.flip_y=true",
       "bypass.offscreen=true"},
      {"drop.distance=60", "drop.size=2", "bypass.distance=3",
       "projection.assume_perspective=true"},
      {"bounds.shape=sphere", "projection.near_plane=ignore"}};
  for (const auto& overrides : variants) recipes.push_back(load_recipe("two-phase", overrides));
  return recipes;
}

void expect_equal_to_scalar(const std::vector<Backend*>& backends) {
  const char* asked = std::getenv("CULLCHECK_TEST_BOXES");
  const std::vector<Recipe> recipes = kernel_recipes();
  const uint32_t rounds = asked != nullptr ? 12 : 3;
  const uint32_t boxes = asked != nullptr ? std::stoul(asked) / (rounds * recipes.size()) + 1 : 701;
  const std::unique_ptr<Backend> scalar = make_cpu_backend(InstructionSet::scalar);
  uint64_t occluded = 0;
  for (uint32_t seed = 0; seed < rounds * recipes.size(); ++seed) {
    const KernelCase sample = random_case(recipes[seed % recipes.size()], seed, boxes);
    const KernelRun expected = sample.run_on(*scalar);
    occluded += expected.verdicts.occluded().size();
    for (Backend* backend : backends) {
      const testing::ScopedThreads threads(1 + static_cast<int>(seed % 4));
      SCOPED_TRACE(fmt::format("{}, seed {}: {}", backend->device(), seed,
                               fmt::join(differences({}, sample.recipe), " ")));
      const KernelRun run = sample.run_on(*backend);
      EXPECT_TRUE(run.levels == expected.levels);
      EXPECT_TRUE(run.verdicts == expected.verdicts);
      EXPECT_TRUE(run.list == expected.list);
      EXPECT_EQ(run.texels_read, expected.texels_read);
    }
  }
  EXPECT_GT(occluded, uint64_t{boxes} * rounds * recipes.size() / 20);
}

// Lavapipe ends an invocation's loops after 65535 turns, which is 16 of these texels.
TEST(BitEquality, HoldsWhereATexelCoversThousandsOfSamples) {
  const std::vector<std::string> coarse{"pyramid.base=fixed", "pyramid.width=64",
                                        "pyramid.height=64"};
  KernelCase sample{load_recipe("two-phase", coarse), testing::square_view(4096)};
  sample.depth = std::make_shared<raster::Target>(viewport_of(sample.view));
  for (size_t i = 0; i < sample.depth->plane_size(); ++i)
    sample.depth->depths()[i] = 1 - static_cast<float>(i) * 0x1p-25F;
  sample.bounds.resize(1);
  EXPECT_TRUE(sample.run_on(*testing::checked_vulkan_backend()).levels ==
              sample.run_on(*make_cpu_backend()).levels);
}

TEST(BitEquality, HoldsOverInstructionSetsAndThreads) {
  std::vector<std::unique_ptr<Backend>> owned;
  std::vector<Backend*> backends;
  for (const InstructionSet set : supported_instruction_sets()) {
    backends.push_back(owned.emplace_back(make_cpu_backend(set)).get());
  }
  expect_equal_to_scalar(backends);
}

TEST(BitEquality, HoldsOnVulkan) {
  expect_equal_to_scalar({testing::checked_vulkan_backend().get()});
}

TEST(BitEquality, HoldsForEveryBuildOfALargePyramid) {
  const auto vulkan = testing::checked_vulkan_backend();
  const auto cpu = make_cpu_backend();
  testing::RandomNumbers random(7);
  KernelCase sample{.view = {.size = {1111, 333}, .texture_size = {1111, 333}}};
  sample.depth = std::make_shared<raster::Target>(viewport_of(sample.view));
  std::generate_n(sample.depth->depths(), sample.depth->plane_size(),
                  [&] { return static_cast<float>(random.real(0, 1)); });
  for (const Setting::Choice& edge : find_setting("pyramid.odd_edge").choices) {
    sample.recipe.pyramid.odd_edge = static_cast<OddEdge>(edge.value);
    const KernelRun expected = sample.run_on(*cpu);
    for (const Setting::Choice& build : find_setting("pyramid.build").choices) {
      sample.recipe.pyramid.build = static_cast<Build>(build.value);
      EXPECT_TRUE(sample.run_on(*vulkan).levels == expected.levels)
          << edge.name << ", " << build.name;
    }
  }
}

}  // namespace
}  // namespace cull
