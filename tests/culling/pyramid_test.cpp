#include <gmock/gmock.h>

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/scene/view_geometry.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;

/// One level of the pyramid over a single row of depths.
std::vector<float> level_of_row(const std::vector<float>& row,
                                const std::vector<std::string>& overrides, int level) {
  const View view{.size = {static_cast<int>(row.size()), 1}};
  raster::Target depth(viewport_of(view));
  std::ranges::copy(row, depth.depths());
  CpuPyramid pyramid;
  pyramid.build(depth, pyramid_params(load_recipe("two-phase", overrides), view));
  std::vector<float> values(pyramid.params().levels[level].x.size);
  for (int x = 0; x < std::ssize(values); ++x) values[x] = pyramid.value(level, x, 0);
  return values;
}

TEST(Pyramid, TreatsAnOddEdgeByItsRule) {
  const std::vector<float> row{0.5, 0.625, 0.375, 0.75, 0.25};
  EXPECT_THAT(level_of_row(row, {}, 1), ElementsAre(0.5, 0.375, 0.25));
  EXPECT_THAT(level_of_row(row, {"pyramid.odd_edge=drop"}, 1), ElementsAre(0.5, 0.375));
  EXPECT_THAT(level_of_row(row, {"pyramid.odd_edge=fold"}, 1), ElementsAre(0.5, 0.25));
  EXPECT_THAT(level_of_row(row, {"pyramid.odd_edge=three-wide"}, 1), ElementsAre(0.375, 0.25));
  EXPECT_THAT(level_of_row(row, {"pyramid.reduction=nearest"}, 1), ElementsAre(0.625, 0.75, 0.25));
  EXPECT_THAT(level_of_row(row, {"pyramid.reduction=average"}, 1),
              ElementsAre(FloatEq(0.5625), FloatEq(0.5625), FloatEq(0.25)));
}

TEST(Pyramid, MakesItsBaseByItsCover) {
  const std::vector<float> row{0.125, 0.5, 0.625, 0.75, 0.875, 0.5, 0.75, 0.25};
  EXPECT_THAT(level_of_row(row, {"pyramid.shift=2"}, 0), ElementsAre(0.125, 0.25));
  EXPECT_THAT(level_of_row(row, {"pyramid.shift=2", "pyramid.cover=tap"}, 0),
              ElementsAre(0.5, 0.5));
  EXPECT_THAT(level_of_row(row, {"pyramid.shift=2", "pyramid.cover=point"}, 0),
              ElementsAre(0.625, 0.75));
  EXPECT_THAT(level_of_row({0.5, 0.25, 0.75}, {"pyramid.base=power-of-two"}, 0),
              ElementsAre(0.25, 0.25));
}

TEST(Pyramid, KeepsTheFarthestInEveryEncoding) {
  const std::vector<float> row{0.1F / 2, 0.1F / 4};
  EXPECT_THAT(level_of_row(row, {"depth.encoding=standard"}, 1), ElementsAre(FloatEq(0.975F)));
  EXPECT_THAT(level_of_row(row, {"depth.encoding=linear"}, 1), ElementsAre(FloatEq(4)));
  EXPECT_THAT(level_of_row(row, {"depth.encoding=radial"}, 1),
              ElementsAre(FloatEq(4 * std::sqrt(1.25F))));
}

TEST(Pyramid, RoundsSixteenBitFormats) {
  const auto stored = [](float value, const std::string& format, const std::string& rounding) {
    return level_of_row({value}, {"pyramid.storage=" + format, "pyramid.rounding=" + rounding},
                        0)[0];
  };
  EXPECT_EQ(stored(0.1F / 30, "f16", "nearest"), std::ldexp(1748.0F, -19));
  EXPECT_EQ(stored(0.1F / 30, "f16", "away"), std::ldexp(1747.0F, -19));
  EXPECT_EQ(stored(1e-6F, "f16", "toward-zero"), std::ldexp(16.0F, -24));  // A denormal half.
  EXPECT_FLOAT_EQ(stored(0.1F / 30, "unorm16", "away"), 218.0F / 65535);
  EXPECT_THAT(level_of_row({0.1F / 1000.2F}, {"pyramid.storage=f16", "depth.encoding=linear"}, 0),
              ElementsAre(1000.5));
}

TEST(Pyramid, LosesThePublishedNumberOfRowsByDropping) {
  const kernels::PyramidParams params =
      pyramid_params(load_recipe("occluder-prepass-published"), View());
  EXPECT_EQ(1080 - (params.levels[4].y.size << 4), 8);
  EXPECT_EQ(1080 - (params.levels[6].y.size << 6), 56);
}

/// The steps for a flat box over some pixels of one row of a 1920x1080 view.
kernels::Trace trace_of_interval(const Recipe& recipe, double left, double right) {
  const View view{.orthographic = true,
                  .window = {Eigen::Vector2d(0, 0), Eigen::Vector2d(1920, 1080)},
                  .far = 10};
  static const raster::Target sky(viewport_of(view));
  CpuPyramid pyramid;
  pyramid.build(sky, pyramid_params(recipe, view));
  PackedBounds bounds(1);
  bounds.set(
      0,
      {static_cast<float>((left + right) / 2), 100.5, -5, static_cast<float>((right - left) / 2)},
      kernels::kFlagPresent);
  return trace_test({occlusion_params(recipe, view, view, pyramid.params()), &pyramid, bounds,
                     ItemSet::all(1)})[0];
}

TEST(MipRule, GivesThePublishedLevels) {
  const Recipe recipe = load_recipe("occluder-prepass-published");
  for (const auto& [pixels, level] :
       {std::pair{8, 2}, {32, 4}, {64, 5}, {100, 6}, {300, 8}, {1920, 10}}) {
    EXPECT_EQ(trace_of_interval(recipe, 0.25, pixels - 0.25).level, level) << pixels;
  }
}

TEST(MipRule, TakesTheFinestLevelThatFits) {
  EXPECT_EQ(trace_of_interval({}, 0.25, 15.75).level, 3);
  EXPECT_EQ(trace_of_interval({}, 7.25, 16.75).level, 4);
  // Pixel 16's sample is outside, so the rectangle ends at 15.
  const kernels::Trace trace = trace_of_interval({}, 7.25, 16.25);
  EXPECT_EQ(trace.last_column, 15);
  EXPECT_EQ(trace.level, 3);
}

}  // namespace
}  // namespace cull
