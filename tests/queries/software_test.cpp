#include <gmock/gmock.h>

#include "datasets/faults/fault_cases.h"
#include "libcull/analysis/explain/explanation.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/software/software_culler.h"
#include "libcull/report/explain_report.h"
#include "tests/culling/kernel_inputs.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull {
namespace {

using namespace testing;

/// Walls, boxes and specks of every material, some through the near plane, mirrored or flat.
Scene random_clutter(RandomNumbers& random, const View& view) {
  Scene scene;
  for (int i = 0; i < 80; ++i) {
    Material material{.double_sided = random.one_in(3)};
    if (random.one_in(8)) material.opacity = Opacity::blended;
    Mesh mesh = random.one_in(2) ? unit_square() : unit_cube();
    mesh.material = material;
    const double distance = random.magnitude(i < 4 ? 0.2 : 4, 150);
    const Eigen::Vector2d place =
        view.window.center() +
        view.window.sizes().cwiseProduct(random_vector(random).head<2>()) * 0.6;
    const double reach = view.orthographic ? 1 : distance;
    Transform transform = Transform::Identity();
    transform.translate(
        view.eye + view.axes * Eigen::Vector3d(place.x() * reach, place.y() * reach, -distance));
    transform.rotate(random.one_in(2) ? view.axes : random_rotation(random));
    const double size = view.window.sizes().x() * reach * random.magnitude(0.003, i < 20 ? 1 : 0.1);
    transform.scale(size * random_vector(random));
    add_object(scene, mesh, transform);
  }
  return scene;
}

/// Judges some frames of random clutter from a camera that drifts.
template <class Visit>
void play_clutter(uint32_t seed, std::vector<Recipe> recipes, const Visit& visit) {
  RandomNumbers random(seed);
  View view = random_view(random, 160);
  if (random.one_in(4)) view.eye = 1e7 * random_vector(random);
  const Scene scene = random_clutter(random, view);
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  Replay replay(scene, std::move(recipes), *backend);
  CallbackObserver observer(visit);
  Observer* const observers[] = {&observer};
  for (int frame = 0; frame < 3; ++frame) {
    replay.judge({.views = {view}}, frame, observers);
    view.eye += 0.5 * random_vector(random);
  }
}

TEST(RandomClutter, LosesNothingToSoftwareOrToQueriesThatWait) {
  const std::vector<Recipe> recipes{
      load_recipe("software", std::vector<std::string>{"software.min_area=0", "software.retry=2"}),
      load_recipe("queries", std::vector<std::string>{"schedule.latency=0"}),
      load_recipe("queries",
                  std::vector<std::string>{"schedule.latency=0", "queries.group_size=3"})};
  std::vector<uint32_t> occluded(recipes.size());
  for (uint32_t seed = 0; seed < 100; ++seed) {
    play_clutter(seed, recipes, [&](const JudgedView& judged) {
      EXPECT_EQ(judged.judgement.false_culls.size(), 0U)
          << "seed " << seed << ", recipe " << judged.recipe_index;
      occluded[judged.recipe_index] += judged.outcome.verdicts.occluded().size();
    });
  }
  EXPECT_THAT(occluded, ::testing::Each(::testing::Gt(1000U)));
}

std::vector<Recipe> software_on_every_instruction_set() {
  std::vector<Recipe> recipes;
  for (const InstructionSet set : supported_instruction_sets()) {
    recipes.push_back({.name = std::string(name_of(set)),
                       .method = Method::external,
                       .external = [set](Backend& /*backend*/) {
                         return make_software_culler(load_recipe("software"), set);
                       }});
  }
  return recipes;
}

TEST(Software, GivesTheSameVerdictsWithEveryInstructionSet) {
  const std::vector<Recipe> recipes = software_on_every_instruction_set();
  Verdicts first;
  for (uint32_t seed = 100; seed < 130; ++seed) {
    play_clutter(seed, recipes, [&](const JudgedView& judged) {
      if (judged.recipe_index == 0) first = judged.outcome.verdicts;
      EXPECT_TRUE(judged.outcome.verdicts == first) << "seed " << seed;
    });
  }
}

// Wide triangles take a shortcut, over blocks whose height depends on the instruction set.
TEST(Software, DrawsTheSameOccludersWithEveryInstructionSet) {
  JobOptions options{.scene = "city", .timeline = {{1280, 720}, 12}, .truth = TruthKind::fast};
  for (const Recipe& recipe : software_on_every_instruction_set()) {
    options.recipes.push_back(recipe.name);
    options.own_recipes[recipe.name] = recipe;
  }
  const Result result = Job(options).run();
  for (const RecipeResult& recipe : result.recipes) {
    EXPECT_EQ(recipe.work.triangles, result.recipes[0].work.triangles);
    EXPECT_EQ(recipe.items.drawn, result.recipes[0].items.drawn);
  }
}

TEST(Software, SeesThroughAGapOfOneSample) {
  // Of the four samples of column 30, only the one at 30.125 lies in the gap.
  const auto history_with = [](int samples) {
    Scene scene;
    add_wall(scene, {24, 24, 40, 40}, 10);
    add_wall(scene, {4, 4, 30.1, 60}, 5);
    add_wall(scene, {30.15, 4, 60, 60}, 5);
    JobOptions options = small_job("software");
    options.timeline.samples = samples;
    return history_of(Job(options, scene, still_path(2)), 0);
  };
  EXPECT_EQ(history_with(1), "oo");
  EXPECT_EQ(history_with(4), "DD");
}

TEST(Software, PassesEveryFaultCase) {
  for (const faults::FaultCase& fault : faults::fault_cases()) {
    const Job job({.scene = "fault",
                   .timeline = fault.timeline,
                   .recipes = {"software"},
                   .overrides = {"software.min_area=0"}},
                  fault.scene, fault.path);
    Standing control;
    const Result result = run_watching(
        job, [&](const JudgedView& judged) { control = object_standing(judged, fault.control); });
    EXPECT_EQ(result.recipes[0].items.false_culls, 0U) << fault.name;
    EXPECT_EQ(control.verdict, Verdict::occluded) << fault.name;
  }
}

/// A wall that hides a victim, and one that hides nothing.
Scene two_walls() {
  Scene scene;
  add_wall(scene, {10, 10, 18, 18}, 10);
  add_wall(scene, {2, 2, 28, 28}, 5);
  add_wall(scene, {36, 36, 62, 62}, 5);
  return scene;
}

TEST(Software, DrawsOnlyWhatHidesSomething) {
  const Result result = Job(small_job("software"), two_walls(), still_path(20)).run();
  EXPECT_EQ(result.recipes[0].items.occluded, 20U);
  EXPECT_EQ(result.recipes[0].work.triangles, 20U * 2);
}

TEST(Software, NamesTheOccluderThatItLeftOutAndItsMendWinsItBack) {
  const Job job(small_job("software", {"software.min_area=1000"}), two_walls(), still_path(1));
  const std::vector<Explanation> explanations = explain(job, {.frame = 0, .object = "0"});
  EXPECT_EQ(explanations[0].standing.missed_cause, MissedCause::occluders);
  EXPECT_THAT(explanation_text(job, explanations, {}), ::testing::HasSubstr("x 10..17, y 10..17"));
  JobOptions options = small_job("mended");
  options.own_recipes["mended"] = mended(job.recipes()[0], MissedCause::occluders);
  EXPECT_EQ(history_of(Job(options, two_walls(), still_path(1)), 0), "o");
}

TEST(Software, DropsByDistanceButNotWhatIsNeverCulled) {
  Scene scene;
  add_wall(scene, {30, 30, 34, 34}, 10);
  add_wall(scene, {20, 20, 44, 44}, 5);
  scene.nodes[0].roles.never_cull = true;
  const Job job(small_job("software", {"drop.distance=4"}), scene, still_path(2));
  EXPECT_EQ(history_of(job, 0), "DD");
  EXPECT_EQ(history_of(job, 1), "xx");
}

TEST(Software, CullsMostOfWhatIsHiddenInRooms) {
  const Job job({.scene = "rooms", .timeline = {{320, 180}, 12}, .recipes = {"software"}});
  const Counts counts = job.run().recipes[0].items;
  EXPECT_EQ(counts.false_culls, 0U);
  EXPECT_GT(counts.efficiency(), 0.9);
}

TEST(Software, LosesNothingInRealScenes) {
  SKIP_WITHOUT_DATA();
  const std::filesystem::path folder = data_folder() / "scenes";
  for (const std::string name : {"dungeon", "duplex", "tokyo"}) {
    const Job job({.scene = folder / (name + ".glb"),
                   .path = folder / (name + ".path.csv"),
                   .timeline = {.size = {333, 187}, .frames = 8, .jitter = true},
                   .recipes = {"software"}});
    const Counts counts = job.run().recipes[0].items;
    EXPECT_EQ(counts.false_culls, 0U) << name;
    EXPECT_GT(counts.occluded, 0U) << name;
  }
}

}  // namespace
}  // namespace cull
