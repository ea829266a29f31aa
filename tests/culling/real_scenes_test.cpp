#include <gmock/gmock.h>

#include <set>

#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "tests/support/backends.h"
#include "tests/support/jobs.h"
#include "tests/support/targets.h"
#include "tests/support/test_files.h"

namespace cull {
namespace {

const std::map<std::string, std::string> kRealScenes{
    {"auster", "auster/auster.obj"}, {"city", "city/scene.gltf"}, {"dungeon", "dungeon.glb"},
    {"duplex", "duplex.glb"},        {"oaks", "oaks/scene.gltf"}, {"tokyo", "tokyo.glb"}};

JobOptions real_job(const std::string& name, Size size, int frames) {
  const std::filesystem::path folder = testing::data_folder() / "scenes";
  return {.scene = folder / kRealScenes.at(name),
          .path = folder / (name + ".path.csv"),
          .timeline = {size, frames}};
}

raster::Target unculled_image(const FrameView& frame) {
  raster::Target image(viewport_of(frame.view));
  const ItemSet rendered = ItemSet::where(frame.items.count(), [&](uint32_t item) {
    return is_rendered(frame.pose, frame.items.object_of(item));
  });
  raster::Rasterizer().draw(frame.depth_draws(rendered), raster::Load::clear, image);
  return image;
}

/// The least and most pixels, by frame, node and primitive.
std::map<std::array<int64_t, 3>, std::pair<int, int>> answer_key(const std::string& name) {
  std::ifstream file(testing::data_folder() / "scenes" / (name + ".visible.csv"));
  std::map<std::array<int64_t, 3>, std::pair<int, int>> key;
  std::array<int, 5> cells{};
  char comma = 0;
  file.ignore(100, '\n');
  while (file >> cells[0] >> comma >> cells[1] >> comma >> cells[2] >> comma >> cells[3] >> comma >>
         cells[4]) {
    key[{cells[0], cells[1], cells[2]}] = {cells[3], cells[4]};
  }
  return key;
}

class KeyedScene : public ::testing::TestWithParam<std::string> {
  void SetUp() override { SKIP_WITHOUT_DATA(); }
};

TEST_P(KeyedScene, MatchesItsAnswerKey) {
  auto key = answer_key(GetParam());
  const auto listed = std::ssize(key);
  ASSERT_GT(listed, 50);
  int raster_rows_off = 0;
  testing::run_watching(Job(real_job(GetParam(), {640, 360}, 5)), [&](const JudgedView& judged) {
    const raster::Target image = unculled_image(judged.frame);
    std::map<uint32_t, int> rasterized;
    for (int i = 0; i < 640 * 360; ++i) ++rasterized[image.id(i % 640, i / 640)];
    for (uint32_t id = 0; id < judged.frame.items.count(); ++id) {
      if (is_blended(judged.frame.scene(), id)) continue;
      const Object& object = judged.frame.scene().objects[id];
      const auto [least, most] = key[{judged.frame.frame, object.node, object.primitive}];
      const auto off_by = [least = least, most = most](int pixels) {
        return std::max(least - pixels, pixels - most);
      };
      EXPECT_LE(off_by(judged.truth.pixels(id)), 2)
          << "frame " << judged.frame.frame << ", object " << id;
      EXPECT_LE(off_by(rasterized[id]), 50) << "frame " << judged.frame.frame << ", object " << id;
      raster_rows_off += off_by(rasterized[id]) > 2 ? 1 : 0;
    }
  });
  EXPECT_LE(raster_rows_off, listed / 20);
}

TEST_P(KeyedScene, LooksTheSameCulledAsUnculled) {
  for (const Size size : {Size{1920, 1080}, Size{1279, 717}, Size{333, 511}}) {
    const Result result =
        testing::run_watching(Job(real_job(GetParam(), size, 9)), [](const JudgedView& judged) {
          raster::Target culled(viewport_of(judged.frame.view));
          raster::Rasterizer().draw(judged.frame.depth_draws(judged.outcome.verdicts.drawn),
                                    raster::Load::clear, culled);
          const raster::Target unculled = unculled_image(judged.frame);
          EXPECT_EQ(testing::differing_samples(culled, unculled), 0);
          EXPECT_EQ(testing::differing_samples(*judged.outcome.evidence->depth, unculled), 0);
        });
    EXPECT_EQ(result.recipes[0].items.false_culls, 0U);
    EXPECT_GT(result.recipes[0].items.hidden_occluded, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(Real, KeyedScene, ::testing::Values("city", "dungeon", "duplex"),
                         [](const auto& info) { return info.param; });

/// Whether a ray within 1/128 pixel finds the rasterizer's object, or its depth within 0.01%.
bool is_near_an_edge_or_tie(const RayScene& rays, const View& view, int x, int y, uint32_t id,
                            double distance) {
  double nearest = std::numeric_limits<double>::infinity();
  double farthest = 0;
  std::set<std::pair<uint32_t, uint32_t>> triangles;
  for (int i = 0; i < 81; ++i) {
    const Eigen::Vector2d offset = Eigen::Vector2i(i % 9 - 4, i / 9 - 4).cast<double>() / (4 * 128);
    const RayHit hit = rays.trace(ray_through(view, Eigen::Vector2d(x + 0.5, y + 0.5) + offset))
                           .value_or(RayHit{kNoObject, 0, std::numeric_limits<double>::infinity()});
    if (hit.object == id) return true;
    triangles.emplace(hit.object, hit.triangle);
    nearest = std::min(nearest, hit.t);
    farthest = std::max(farthest, hit.t);
  }
  return triangles.size() > 1 || (distance >= nearest * (1 - kDepthTolerance) &&
                                  distance <= farthest * (1 + kDepthTolerance));
}

class EveryRealScene : public KeyedScene {};

TEST_P(EveryRealScene, HasRaysAndRasterDisagreeOnlyAtEdgesAndTies) {
  std::optional<RayScene> rays;
  testing::run_watching(Job(real_job(GetParam(), {480, 270}, 5)), [&](const JudgedView& judged) {
    const View& view = judged.frame.view;
    rays.emplace(judged.frame.pose).update(view.eye, 0);
    const raster::Target image = unculled_image(judged.frame);
    int unexplained = 0;
    for (int i = 0; i < 480 * 270; ++i) {
      const int x = i % 480;
      const int y = i / 480;
      if (image.id(x, y) == judged.truth.opaque_at(x, y)) continue;
      unexplained += is_near_an_edge_or_tie(*rays, view, x, y, image.id(x, y),
                                            distance_of(view, image.depth(x, y)))
                         ? 0
                         : 1;
    }
    EXPECT_EQ(unexplained, 0) << "frame " << judged.frame.frame;
    rays.reset();
  });
}

INSTANTIATE_TEST_SUITE_P(Real, EveryRealScene,
                         ::testing::Values("auster", "city", "dungeon", "duplex", "oaks", "tokyo"),
                         [](const auto& info) { return info.param; });

/// Runs a job on the CPU and expects the same verdicts from Vulkan.
Result run_on_both_backends(const Job& job, Backend& vulkan) {
  std::vector<Verdicts> expected;
  Result result = testing::run_watching(
      job, [&](const JudgedView& judged) { expected.push_back(judged.outcome.verdicts); });
  size_t compared = 0;
  testing::CallbackObserver compare([&](const JudgedView& judged) {
    EXPECT_TRUE(judged.outcome.verdicts == expected.at(compared++))
        << job.options().scene << ", " << judged.recipe.name;
  });
  Replay replay(job.scene(), job.recipes(), vulkan);
  play(replay, job.timeline(), job.range(), std::array<Observer*, 1>{&compare});
  EXPECT_EQ(compared, expected.size());
  return result;
}

TEST(RealScenes, PassOnBothBackendsAndLoseMoreTrianglesAsClusters) {
  SKIP_WITHOUT_DATA();
  const auto vulkan = testing::checked_vulkan_backend();
  std::map<Unit, uint64_t> triangles_drawn;
  for (const auto& [name, file] : kRealScenes) {
    for (const Unit unit : {Unit::object, Unit::cluster}) {
      JobOptions options = real_job(name, {481, 269}, 5);
      options.unit = unit;
      const RecipeResult result = run_on_both_backends(Job(options), *vulkan).recipes[0];
      EXPECT_EQ(result.items.false_culls, 0U) << name;
      triangles_drawn[unit] += result.triangles.drawn;
    }
  }
  EXPECT_LT(triangles_drawn[Unit::cluster], triangles_drawn[Unit::object]);
}

TEST(BuiltInRecipes, AgreeOnBothBackendsAndAccountForEveryError) {
  JobOptions options{.scene = "city",
                     .timeline = {.size = {241, 135}, .samples = 2, .jitter = true},
                     .range = FrameRange{0, 3},
                     .overrides = {"pvs.rays=2000"}};
  for (const std::string_view name : builtin_recipe_names()) options.recipes.emplace_back(name);
  for (const RecipeResult& result :
       run_on_both_backends(Job(options), *testing::checked_vulkan_backend()).recipes) {
    EXPECT_EQ(result.false_causes[static_cast<size_t>(FalseCause::unjustified)], 0U)
        << result.recipe.name;
    // A sphere can be outside the frustum where its box is not.
    EXPECT_NEAR(result.ladder().back().efficiency, 1, 1e-3) << result.recipe.name;
  }
}

TEST(RealScenes, ReachTheirEfficiency) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, two_phase, tight] :
       {std::tuple{"city", 0.64, 0.90}, {"dungeon", 0.72, 0.96}}) {
    JobOptions options = real_job(name, {1920, 1080}, 33);
    const testing::TempFolder folder;
    options.recipes = {"two-phase", "tight",
                       folder.write("4x4.toml", "mip.fit = 4\nfootprint.kind = 'grid'")};
    const Result result = Job(options).run();
    EXPECT_TRUE(result.passes()) << name;
    EXPECT_GE(result.recipes[0].items.efficiency(), two_phase) << name;
    EXPECT_GE(result.recipes[1].items.efficiency(), tight) << name;
    EXPECT_LT(2 * result.recipes[1].items.missed_culls, result.recipes[2].items.missed_culls)
        << name;
  }
}

}  // namespace
}  // namespace cull
