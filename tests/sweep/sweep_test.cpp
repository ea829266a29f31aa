#include "libcull/analysis/sweep/sweep.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "libcull/analysis/sweep/sharing_backend.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/report/sweep/sweep_report.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Small things among walls, with two cameras that slide past.
std::shared_ptr<const Job> crowd_job(JobOptions options, uint32_t seed = 1) {
  std::mt19937 random(seed);
  const auto up_to = [&](int most) { return static_cast<double>(random() % (most * 16)) / 16; };
  Scene scene;
  for (int i = 0; i < 160; ++i) {
    const bool is_wall = i < 14;
    const double left = up_to(70) - 8;
    const double top = up_to(70) - 8;
    const double side = is_wall ? 10 + up_to(14) : 1 + up_to(7);
    add_wall(scene, {left, top, left + side, top + side}, is_wall ? 4 + up_to(3) : 8 + up_to(20));
  }
  Path path{{"left"}, {"right"}};
  for (int frame = 0; frame < 6; ++frame) {
    path[0].shots.push_back(shot_at(frame, {0.04 * frame, 0, 0}));
    if (frame != 2) path[1].shots.push_back(shot_at(frame, {0.5, 0.2 * frame, 0}));
  }
  options.timeline.size = {61, 47};
  return std::make_shared<const Job>(std::move(options), scene, path);
}

auto comparable(const Counts& counts) {
  return std::tuple(counts.in_frustum, counts.visible, counts.hidden, counts.drawn, counts.occluded,
                    counts.dropped, counts.hidden_occluded, counts.marginal, counts.false_culls,
                    counts.missed_culls);
}

struct GridCase {
  std::string recipe;
  std::vector<std::string> grid;
};

void PrintTo(const GridCase& tested, std::ostream* out) {
  *out << tested.grid.front();
}

class SweepCounts : public ::testing::TestWithParam<GridCase> {};

TEST_P(SweepCounts, AreThoseOfARunOfEachRecipe) {
  JobOptions options = small_job(GetParam().recipe);
  options.range = {1, 5};
  // No recipe fits a budget of no bytes, so none is proved.
  Sweep sweep({crowd_job(options)},
              {.grid = GetParam().grid, .budgets = {.bytes = 0}, .task_sizes = {.frames = 2}});
  run_locally(sweep);
  uint64_t pops = 0;
  for (const SweepEntry& entry : sweep.result().entries) {
    SCOPED_TRACE(::testing::PrintToString(entry.point.overrides));
    options.overrides = entry.point.overrides;
    const RecipeResult run = crowd_job(options)->run().recipes.front();
    EXPECT_EQ(comparable(entry.score.items), comparable(run.items));
    EXPECT_EQ(entry.score.false_cull_pixels, run.false_cull_pixels);
    EXPECT_EQ(entry.score.pops, run.pop_count);
    EXPECT_EQ(entry.score.largest_pop_pixels,
              run.worst_pops.empty() ? 0 : run.worst_pops.front().worst.pixels);
    EXPECT_THAT(entry.score.costs, ElementsAre(run.work.texels_read, run.pyramid_bytes,
                                               run.work.triangles, run.work.queries));
    pops += entry.score.pops;
  }
  EXPECT_GT(pops, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Grids, SweepCounts,
    ::testing::Values(
        GridCase{"two-phase", {"method=frustum,queries,rays,software,hzb", "bounds.inflate=-0.5"}},
        GridCase{"full-prepass", {"mip.offset=-1,0", "footprint.kind=corners,centre,outline"}},
        GridCase{"two-phase",
                 {"pyramid.odd_edge=drop,fold", "pyramid.shift=0,1", "pyramid.storage=f32,f16"}},
        GridCase{"full-prepass",
                 {"occluders.source=all,largest", "occluders.count=5,9", "occluders.bias=0,0.4",
                  "mip.offset=-1"}},
        GridCase{"two-phase",
                 {"occluders.source=last-visible,drawn,previous-frame,reprojected",
                  "schedule.second_phase=*", "schedule.final_test=false", "schedule.latency=0,2"}},
        GridCase{
            "full-prepass",
            {"schedule.hold=0,2", "bypass.entering=*", "schedule.final_test=*", "mip.offset=-1"}}));

TEST(SharingBackend, DrawsAndReducesOnceForRecipesThatDifferInTheirTest) {
  const auto job = crowd_job(small_job());
  const std::unique_ptr<Backend> backend = make_sharing_backend();
  std::vector<Recipe> recipes(4, load_recipe("full-prepass"));
  recipes[1].mip.fit = 4;
  recipes[2].pyramid.shift = 1;
  recipes[3].occluders.bias = 1;
  std::vector<const raster::Target*> depths;
  std::vector<const CpuPyramid*> pyramids;
  CallbackObserver observer([&](const JudgedView& judged) {
    const Evidence evidence = judged.outcome.evidence.value_or(Evidence());
    depths.push_back(evidence.depth);
    pyramids.push_back(evidence.pyramid);
  });
  Replay replay(job->scene(), recipes, *backend);
  play(replay, job->timeline(), job->range(), std::array<Observer*, 1>{&observer});
  EXPECT_THAT(std::span(depths).first(4),
              ElementsAre(depths[0], depths[0], depths[0], ::testing::Ne(depths[0])));
  EXPECT_THAT(std::span(pyramids).first(4),
              ElementsAre(pyramids[0], pyramids[0], ::testing::Ne(pyramids[0]),
                          ::testing::Ne(pyramids[0])));
  // Two images for each of two views, and two that are being replaced.
  EXPECT_LE(std::set(depths.begin(), depths.end()).size(), 6);
}

TEST(Sweep, GivesOneResultHoweverItIsSplitOrderedOrInterrupted) {
  const SweepJobs jobs{crowd_job(small_job("full-prepass")), crowd_job(small_job(), 2)};
  SweepOptions options{.grid = {"mip.offset=-1..0", "schedule.hold=0,1"}};
  Sweep whole(jobs, options);
  run_locally(whole);
  ASSERT_NE(whole.result().best(), nullptr);
  EXPECT_EQ(whole.result().views, 22);

  const TempFolder folder;
  options.folder = folder.path();
  options.task_sizes = {1, 3};
  for (size_t answered = 0;; answered += 3) {
    Sweep sweep(jobs, options);
    for (int step = 0; step < 3 && !sweep.pending().empty(); ++step) {
      const std::string task = sweep.pending().back();
      const std::string answer = run_task(task);
      sweep.accept(task, answer);
      sweep.accept(task, answer);
    }
    EXPECT_EQ(sweep.resumed(), answered);
    if (!sweep.pending().empty()) continue;
    EXPECT_GE(answered, 12);
    EXPECT_EQ(sweep_json(sweep.result()), sweep_json(whole.result()));
    break;
  }
}

TEST(Sweep, ARecipeThatIsOnlyLuckyInTheSceneGivesWayToASafeOne) {
  Scene scene;
  add_wall(scene, {-9, -9, 73, 73}, 5);
  add_wall(scene, {40, 40, 44, 44}, 20);
  Sweep sweep({std::make_shared<const Job>(small_job("full-prepass"), scene, still_path(1))},
              {.grid = {"mip.offset=-1,0,1"}});
  EXPECT_THROW(sweep.result(), InputError);
  run_locally(sweep);
  const SweepResult& result = sweep.result();
  EXPECT_EQ(result.entries[0].score.pops, 0);
  EXPECT_EQ(result.entries[0].fate, SweepFate::unsafe);
  EXPECT_THAT(result.entries[0].proof_failures, ElementsAre("footprint"));
  EXPECT_THAT(result.front, ElementsAre(1));
  EXPECT_THAT(result.entries[2].proof_gaps, ::testing::IsEmpty()) << "only the front is proved";
}

TEST(SweepFront, HoldsWhatNothingWithinTheBudgetsBeats) {
  SweepResult result;
  const auto add = [&](uint64_t culled, uint64_t texels, uint64_t bytes, uint64_t pops) {
    result.entries.push_back({.score = {.items = {.hidden = 100, .hidden_occluded = culled},
                                        .pops = pops,
                                        .largest_pop_pixels = 5 * pops,
                                        .costs = {texels, bytes}}});
  };
  add(50, 10, 10, 0);
  add(70, 20, 10, 0);
  add(60, 20, 10, 0);
  add(40, 30, 5, 0);
  add(90, 10, 10, 2);
  add(70, 20, 10, 0);
  const auto front_within = [&](const SweepBudgets& budgets) {
    result.budgets = budgets;
    choose_front(result);
    return result.front;
  };
  EXPECT_THAT(front_within({}), ElementsAre(1, 0, 3));
  EXPECT_THAT(front_within({.pops = 1}), ElementsAre(1, 0, 3));
  EXPECT_THAT(front_within({.pops = 2}), ElementsAre(4, 3));
  EXPECT_THAT(front_within({.pop_pixels = 10}), ElementsAre(4, 3));
  EXPECT_THAT(front_within({.pops = 2, .pop_pixels = 9}), ElementsAre(1, 0, 3));
  EXPECT_THAT(front_within({.bytes = 5}), ElementsAre(3));
  EXPECT_THAT(front_within({.bytes = 4}), ElementsAre());
}

std::string points_of(const std::vector<std::string>& axes, const std::string& base = "two-phase") {
  try {
    std::string text;
    for (const GridPoint& point : expand_grid(std::array{load_recipe(base)}, axes).points) {
      for (const std::string& set : point.overrides) text += set.substr(set.find('=') + 1) + ' ';
    }
    return text;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(SweepGrid, ReadsListsRangesAndStars) {
  EXPECT_EQ(points_of({"MIP.Fit=8, 2..4,3,6..11:4"}), "8 2 3 4 6 10 ");
  EXPECT_EQ(points_of({"bounds.inflate=-0.3..0.3:0.1"}), "-0.3 -0.2 -0.1 0 0.1 0.2 0.3 ");
  EXPECT_EQ(points_of({"rect.square=*", "mip.fit=2,3"}), "false 2 false 3 true 2 true 3 ");
  EXPECT_EQ(points_of({"method=frustum,hzb", "mip.fit=2,3"}), "frustum hzb 2 hzb 3 ");
  EXPECT_EQ(points_of({"pyramid.base=native,fixed", "pyramid.pad=1,8"}),
            "native 1 native 8 fixed 1 ");
}

TEST(SweepGrid, NamesWhatIsWrong) {
  for (const auto& [axis, message] :
       std::map<std::string, std::string>{{"mip.fit", "not KEY=VALUES"},
                                          {"mip.fit=", "not KEY=VALUES"},
                                          {"mip.fot=2", "did you mean 'mip.fit'"},
                                          {"mip.fit=2,99", "cannot be '99'"},
                                          {"mip.fit=4..2", "must rise"},
                                          {"mip.fit=2..4:0", "must rise"},
                                          {"mip.fit=2..4:0.5", "cannot be '2.5'"},
                                          {"bounds.inflate=0..0.5", "needs a step"},
                                          {"drop.distance=0..1e15:1e-300", "past the limit"},
                                          {"decision.bias=2,3", "every combination"}}) {
    EXPECT_THAT(points_of({axis}), HasSubstr(message)) << axis;
  }
  EXPECT_THAT(points_of({"mip.fit=2", "mip.fit=3"}), HasSubstr("two grids"));
  EXPECT_THAT(points_of({"mip.fit=2"}, "frustum"), HasSubstr("applies to none"));
}

}  // namespace
}  // namespace cull::testing
