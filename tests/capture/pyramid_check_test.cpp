#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "tests/capture/captures.h"
#include "tests/support/random_numbers.h"

namespace cull::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Noise of an odd size, with the pyramid that the kernels make of it.
Capture with_pyramid(const std::vector<std::string>& settings, std::optional<int> first_shift) {
  constexpr Size kSize{61, 45};
  RandomNumbers random(5);
  Capture capture = wall_capture();
  capture.objects.bounds = {card(8, 8, 16, 16, 0.5, true)};
  capture.samples = {{kSize.width, kSize.height}};
  raster::Target target({kSize.width, kSize.height, 1});
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      const float depth = random.one_in(200) ? 0 : static_cast<float>(random.real(0.001, 0.1));
      capture.samples[0].values.push_back(target.depths()[target.index(x, y)] = depth);
    }
  }
  const Recipe recipe = load_recipe("two-phase", settings);
  CpuPyramid pyramid;
  pyramid.build(target, pyramid_params(recipe, {.size = kSize, .texture_size = kSize}));
  for (int level = 0; level < pyramid.params().level_count; ++level) {
    const kernels::Level& sizes = pyramid.params().levels[level];
    DepthImage image{sizes.x.size, sizes.y.size};
    for (int i = 0; i < image.width * image.height; ++i) {
      image.values.push_back(pyramid.value(level, i % image.width, i / image.width));
    }
    capture.pyramid.levels.push_back(image);
  }
  if (recipe.depth.encoding == kernels::kEncodingLinear)
    capture.pyramid.meaning = {DepthEncoding::linear};
  capture.pyramid.first_shift = first_shift;
  return capture;
}

AuditResult audit_pyramid(const std::vector<std::string>& settings,
                          std::optional<int> first_shift = 0) {
  return Audit(with_pyramid(settings, first_shift)).run();
}

TEST(PyramidCheck, PassesSoundPyramids) {
  for (const char* setting : {"pyramid.odd_edge=round-up", "pyramid.odd_edge=fold",
                              "pyramid.storage=f16", "depth.encoding=linear"}) {
    EXPECT_TRUE(audit_pyramid({setting}).passes()) << setting;
  }
  EXPECT_TRUE(audit_pyramid({"pyramid.shift=1"}, 1).passes());
  EXPECT_TRUE(audit_pyramid({"pyramid.base=power-of-two"}, std::nullopt).passes());
}

TEST(PyramidCheck, CatchesEachWayToLoseTheFarthestDepth) {
  for (const char* setting :
       {"pyramid.odd_edge=drop", "pyramid.reduction=nearest", "pyramid.reduction=average"}) {
    EXPECT_TRUE(audit_pyramid({setting}).has_faults()) << setting;
  }
  EXPECT_TRUE(audit_pyramid({"pyramid.storage=f16", "pyramid.rounding=nearest"}).has_faults());
  EXPECT_TRUE(audit_pyramid({"pyramid.shift=2", "pyramid.cover=point"}, 2).has_faults());
}

TEST(PyramidCheck, NamesJustTheTexelAndItsPixel) {
  Capture capture = wall_capture();
  capture.objects.bounds = {card(8, 8, 16, 16, 20)};
  capture.samples[0].values[64 * 10 + 21] = 0.01F;
  capture.conventions.starts_at_bottom = true;
  capture.pyramid.levels = {{16, 16, TexelFormat::r32f, std::vector(256, 0.02F)}};
  const AuditResult result = Audit(capture).run();
  ASSERT_EQ(result.near_texels.size(), 1U);
  const audits::NearTexel& texel = result.near_texels[0];
  EXPECT_EQ(std::tuple(texel.x, texel.y, texel.pixel_x, texel.pixel_y), std::tuple(5, 2, 21, 53));
  EXPECT_NEAR(texel.pixel_distance, 10, 1e-5);
  EXPECT_THAT(result.hints, IsEmpty());
}

TEST(PyramidCheck, DoubtsAMappingThatDoesNotFit) {
  EXPECT_THAT(audit_pyramid({"pyramid.shift=1"}, std::nullopt).hints.at(0).text,
              HasSubstr("first_shift = 1"));
  EXPECT_THAT(refusal_of([] { audit_pyramid({"pyramid.shift=1"}, 0); }),
              HasSubstr("is 31x23, but 61x45 pixels"));
}

}  // namespace
}  // namespace cull::testing
