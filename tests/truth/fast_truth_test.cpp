#include "libcull/analysis/fast_truth.h"

#include <gmock/gmock.h>

#include <set>

#include "datasets/faults/fault_cases.h"
#include "datasets/generators/valley.h"
#include "datasets/named_scene.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/reference_frustum.h"
#include "libcull/scene/rendered.h"
#include "tests/cli/command.h"
#include "tests/support/backends.h"
#include "tests/support/jobs.h"

namespace cull {
namespace {

using Losses = std::vector<std::tuple<uint32_t, FalseCause, std::vector<SamplePlace>>>;
using Proposals = std::vector<Proposal>;

Losses losses_of(const Judgement& judgement) {
  Losses losses;
  for (const auto& [item, cause, lost] : judgement.false_culls)
    losses.emplace_back(item, cause, lost);
  return losses;
}

/// Proposes what it is given, whatever the view.
class FixedProposer final : public Proposer {
 public:
  explicit FixedProposer(Proposals proposals) : proposals_(std::move(proposals)) {}
  void submit(const FrameView& /*frame*/, const ItemSet& /*items*/,
              const HeadStart& /*start*/) override {}
  std::span<const Proposal> read() override { return proposals_; }

 private:
  Proposals proposals_;
};

Proposals proposals_for(const FrameView& frame, const HeadStart& start = {}) {
  const std::unique_ptr<Proposer> proposer = make_cpu_proposer();
  proposer->submit(frame, in_reference_frustum(frame), start);
  const std::span<const Proposal> proposals = proposer->read();
  return {proposals.begin(), proposals.end()};
}

struct Totals {
  uint64_t false_culls = 0;
  uint64_t disputes = 0;
  uint64_t rays = 0;
  uint64_t samples = 0;
};

/// Judges each outcome of a full run again with the fast truth, each alone, so that no recipe is
/// helped by the rays of another. `spoil` may change what the rasterizer proposes.
Totals expect_same_losses(const Job& job, const std::function<void(Proposals&)>& spoil = {}) {
  Totals totals;
  std::optional<RayScene> rays;
  Proposals proposals;
  Truth truth;
  Judge judge;
  testing::run_watching(job, [&](const JudgedView& full) {
    if (!rays) rays.emplace(full.frame.pose);
    if (full.recipe_index == 0) {
      proposals = proposals_for(full.frame);
      if (spoil) spoil(proposals);
    }
    FastTruth fast(std::make_unique<FixedProposer>(proposals), Causes::searched);
    totals.disputes += fast.settle(full.frame, {&full.outcome, 1}, *rays, truth).disputes;
    judge.begin_view(full.frame, truth);
    EXPECT_TRUE(losses_of(judge.judge(full.recipe, full.outcome)) == losses_of(full.judgement))
        << full.recipe.name << ", frame " << full.frame.frame;
    EXPECT_TRUE((judge.visible() - full.visible).empty());
    const View& view = full.frame.view;
    totals.false_culls += full.judgement.false_culls.size();
    totals.rays += truth.rays_traced();
    totals.samples += uint64_t{1} * view.size.width * view.size.height * view.samples;
  });
  return totals;
}

/// Every built-in recipe that is not safe by design, and the commonest faults.
JobOptions with_unsafe_recipes(JobOptions options) {
  const std::set<std::string_view> safe{"frustum", "full-prepass", "occluder-prepass", "tight",
                                        "two-phase"};
  for (const std::string_view name : builtin_recipe_names()) {
    Recipe recipe = load_recipe(std::string(name));
    const bool is_indoor = recipe.method == Method::portals || recipe.method == Method::pvs;
    if (safe.contains(name) || (is_indoor && options.scene != "rooms")) continue;
    if (recipe.method == Method::pvs) recipe.pvs.rays = 2000;
    options.own_recipes[options.recipes.emplace_back(name)] = recipe;
  }
  for (const std::string fault :
       {"mip.offset=-1", "pyramid.odd_edge=drop", "pyramid.reduction=nearest"}) {
    options.own_recipes[fault] = load_recipe("two-phase", {&fault, 1});
    options.recipes.push_back(fault);
  }
  return options;
}

TEST(FastTruth, FindsTheFalseCullsOfEveryFaultCase) {
  for (const faults::FaultCase& fault : faults::fault_cases()) {
    SCOPED_TRACE(fault.name);
    const JobOptions options{
        .timeline = fault.timeline, .recipes = {fault.recipe}, .overrides = fault.overrides};
    EXPECT_EQ(expect_same_losses(Job(options, fault.scene, fault.path)).false_culls == 0,
              fault.is_missed_cull);
  }
}

class FastTruthOn : public ::testing::TestWithParam<std::string> {};

TEST_P(FastTruthOn, FindsTheFalseCullsOfEveryUnsafeRecipe) {
  JobOptions options{.scene = GetParam(), .timeline = {.size = {203, 117}, .frames = 3}};
  if (std::filesystem::path(GetParam()).has_extension()) {
    SKIP_WITHOUT_DATA();
    const std::filesystem::path folder = testing::data_folder() / "scenes";
    options.scene = folder / GetParam();
    options.path = folder / (GetParam().substr(0, GetParam().find_first_of("./")) + ".path.csv");
  }
  // A tenth of the valley's props, to keep the test quick.
  const auto scene = std::make_shared<const Scene>(
      GetParam() == "valley" ? generate_valley({.props = 5000}) : open_scene(options.scene));
  const Totals totals = expect_same_losses(Job(with_unsafe_recipes(options), scene, {}));
  EXPECT_GT(totals.false_culls, 0U);
  EXPECT_LT(totals.rays, totals.samples * 3 / 4);

  // A recipe alone lends its depth to the proposal.
  options.overrides = {"mip.offset=-2"};
  expect_same_losses(Job(options, scene, {}));
}

INSTANTIATE_TEST_SUITE_P(Scenes, FastTruthOn,
                         ::testing::Values("city", "rooms", "valley", "auster/auster.obj",
                                           "city/scene.gltf", "dungeon.glb", "duplex.glb",
                                           "oaks/scene.gltf", "tokyo.glb"));

/// A wall with a slit, two things behind the slit, and a row of things before the wall.
Scene slit_scene(const Material& material = {}) {
  Scene scene;
  testing::add_wall(scene, {-9, -9, 5, 73}, 5);
  testing::add_wall(scene, {6, -9, 73, 73}, 5);
  testing::add_wall(scene, {3.2, 20.2, 10.2, 23.8}, 20, material);
  testing::add_wall(scene, {3.2, 20.2, 10.2, 23.8}, 21);
  for (int i = 0; i < 20; ++i) testing::add_wall(scene, {20.0 + 2 * i, 50, 21.0 + 2 * i, 52}, 2);
  return scene;
}

Job slit_job(Scene scene, int frames = 1, int samples = 1) {
  JobOptions options = testing::small_job("two-phase", {"mip.offset=-1"});
  options.timeline.samples = samples;
  return {options, std::move(scene), testing::still_path(frames)};
}

TEST(FastTruth, FindsGlassAndWhatLiesBehindItAtEverySample) {
  for (const int samples : {1, 4}) {
    const Job job = slit_job(slit_scene({.opacity = Opacity::blended}), 3, samples);
    const Totals totals = expect_same_losses(job);
    EXPECT_GE(totals.false_culls, 2U);
    EXPECT_EQ(totals.disputes, 0U);
    EXPECT_LT(totals.rays, totals.samples / 4);
  }
}

TEST(FastTruth, FindsALossInATieOfCoarseOrthographicDepth) {
  Scene scene;
  testing::add_object(scene, testing::unit_square(), Transform(Eigen::Translation3d(0, 0, -1.001)));
  testing::add_object(scene, testing::unit_square(),
                      Eigen::Translation3d(0.5, 0.5, -1) * Eigen::Scaling(0.2));
  Path path = testing::still_path(1);
  path[0].shots[0].lens = {.orthographic = true, .ortho_height = 2, .near = 0.1, .far = 1e6};
  const Job job(testing::small_job(), scene, path);
  testing::run_watching(job, [](const JudgedView& full) {
    Verdicts verdicts(2);
    ItemSet wall(2);
    wall.insert(0);
    verdicts.mark_drawn(wall);
    const Outcome outcome = Outcome::of(verdicts);
    ASSERT_EQ(proposals_for(full.frame)[1].samples, 0U);

    RayScene rays(full.frame.pose);
    Truth truth;
    FastTruth fast(nullptr, Causes::skipped);
    fast.propose(full.frame);
    fast.settle(full.frame, {&outcome, 1}, rays, truth);
    Judge judge(Causes::skipped);
    judge.begin_view(full.frame, truth);
    const Judgement judgement = judge.judge(full.recipe, outcome);
    ASSERT_EQ(judgement.false_culls.size(), 1U);
    EXPECT_EQ(judgement.false_culls[0].lost.size(), full.truth.pixels(1));
  });
}

TEST(FastTruth, DoesNotBelieveAnItemThatRaysCannotSee) {
  const Totals totals = expect_same_losses(slit_job(slit_scene()), [](Proposals& proposals) {
    proposals[3] = {.samples = 4, .first = 40 << 16 | 40, .left = 40, .right = 41, .bottom = 41};
  });
  EXPECT_EQ(totals.disputes, 1U);
}

TEST(FastTruth, TracesEverythingWhenTheRasterizerIsBroken) {
  const Totals totals = expect_same_losses(slit_job(slit_scene(), 2), [](Proposals& proposals) {
    std::ranges::fill(proposals, Proposal());
  });
  EXPECT_GT(totals.false_culls, 0U);
  EXPECT_EQ(totals.rays, totals.samples);
}

TEST(FastTruth, AuditsEveryBlockInTurn) {
  const Scene scene = slit_scene();
  const Stage stage(scene);
  const View view = testing::square_view();
  RayScene rays(stage.pose());
  Truth full;
  full.trace(rays, stage.items(), view);
  Truth audit;
  audit.begin(rays, stage.items(), view);
  for (int turn = 0; turn < 64; ++turn) {
    EXPECT_EQ(audit.rays_traced(), turn * 64U);
    audit.request_grid(8, turn);
    audit.trace_requested();
  }
  for (uint32_t item = 0; item < stage.items().count(); ++item) {
    EXPECT_EQ(audit.pixels(item), full.pixels(item));
  }
}

TEST(Proposer, LeavesOutOnlyWhatIsHidden) {
  const Job job({.scene = "city", .timeline = {.size = {203, 117}, .frames = 3, .samples = 2}});
  Stage stage(job.scene());
  for (int index = 0; index < 3; ++index) {
    const Moment moment = job.timeline().at(index);
    stage.set(moment);
    const FrameView frame = stage.through(moment.views[0]);
    raster::Target image({203, 117, 2});
    raster::Rasterizer().draw(frame.depth_draws(in_reference_frustum(frame)), raster::Load::clear,
                              image);
    Proposals expected(frame.items.count());
    for (uint32_t i = 0; i < 203 * 117 * 2; ++i) {
      const uint32_t x = i / 2 % 203;
      const uint32_t y = i / 2 / 203;
      const uint32_t id = image.id(x, y, i % 2);
      if (id == raster::kNoId) continue;
      Proposal& own = expected[id];
      own = {own.samples + 1, std::min(own.first, y << 16 | x), std::min(own.left, x),
             std::max(own.right, x), y};
    }
    const Proposals proposals = proposals_for(frame);
    for (uint32_t item = 0; item < proposals.size(); ++item) {
      EXPECT_TRUE(is_blended(job.scene(), item) || proposals[item] == expected[item]) << item;
    }

    const ItemSet some =
        ItemSet::where(frame.items.count(), [](uint32_t id) { return id % 3 > 0; });
    raster::Rasterizer().draw(frame.depth_draws(some), raster::Load::clear, image);
    EXPECT_TRUE(proposals_for(frame, {&image, some}) == proposals);
  }
}

TEST(FastTruth, GivesTheSameOnVulkanWithFramesRunAhead) {
  const Job job = slit_job(slit_scene({.opacity = Opacity::blended}), 24);
  const auto losses_with = [&](Backend& backend, TruthKind truth) {
    std::vector<Losses> losses;
    testing::CallbackObserver keep(
        [&](const JudgedView& judged) { losses.push_back(losses_of(judged.judgement)); });
    Replay replay(job.scene(), job.recipes(), backend, raster::Ids::none, {.truth = truth});
    play(replay, job.timeline(), {3, 23}, std::array<Observer*, 1>{&keep});
    return losses;
  };
  const std::vector<Losses> expected = losses_with(job.backend(), TruthKind::full);
  EXPECT_THAT(expected, ::testing::Contains(::testing::SizeIs(2)));
  EXPECT_TRUE(losses_with(*testing::checked_vulkan_backend(), TruthKind::fast) == expected);
}

class FastCommand : public testing::Command {};

TEST_F(FastCommand, WritesTheSameTableAndExplainsTheSameFailure) {
  const std::string options = std::string(kLevel) + "--set mip.offset=-1 ";
  EXPECT_EQ(cullcheck("run" + options + "--table full.csv").code, 1);
  const testing::Finished fast =
      cullcheck("run" + options + "--table fast.csv --truth fast --json --out out");
  EXPECT_EQ(fast.code, 1);
  EXPECT_EQ(testing::contents_of(folder.path() / "fast.csv"),
            testing::contents_of(folder.path() / "full.csv"));
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "out/two-phase.false-cull-1.png"));
  const std::string explain = "explain" + options + "--frame 1 --object 2";
  EXPECT_THAT(cullcheck(explain + " --truth fast").out,
              ::testing::AllOf(::testing::HasSubstr("FALSE CULL"), cullcheck(explain).out));
}

}  // namespace
}  // namespace cull
