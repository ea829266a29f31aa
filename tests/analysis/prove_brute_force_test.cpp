// Holds `prove` against a check that shares none of its reasoning: a real depth image with one
// hole, the real pyramid of it, and the real test of every rectangle over that hole.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "datasets/generators/random.h"
#include "libcull/analysis/prove/prove.h"
#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"
#include "tests/support/threads.h"

namespace cull {
namespace {

using generators::Random;

struct Side {
  float low;
  float high;
};

/// Every first and last pixel, with each end reaching each distance past that pixel's centre.
std::vector<Side> every_side(int pixels, const std::vector<float>& reaches) {
  std::vector<Side> sides;
  for (int first = 0; first < pixels; ++first) {
    for (int last = first; last < pixels; ++last) {
      for (const float before : reaches) {
        for (const float after : reaches)
          sides.push_back({first + 0.5F - before, last + 0.5F + after});
      }
    }
  }
  return sides;
}

bool sees_within_pixels(const Recipe& recipe) {
  return recipe.rect.kind == kernels::kRectFloat || recipe.rect.square || recipe.rect.padding < 0;
}

class BruteForce {
 public:
  BruteForce(const Recipe& recipe, Size size)
      : view_{.orthographic = true,
              .window = {Eigen::Vector2d(0, -size.height), Eigen::Vector2d(size.width, 0)},
              .near = 1,
              .far = 101,
              .size = size,
              .texture_size = size},
        recipe_(recipe),
        depth_(viewport_of(view_)) {
    const std::vector<float> reaches =
        sees_within_pixels(recipe) ? std::vector{0.04F, 0.54F, 0.96F} : std::vector{0.04F};
    columns_ = every_side(size.width, reaches);
    rows_ = every_side(size.height, reaches);
    row_words_ = ItemSet::words_for(columns_.size());
    bounds_.resize(32 * row_words_ * rows_.size());
    for (size_t y = 0; y < rows_.size(); ++y) {
      for (size_t x = 0; x < columns_.size(); ++x) {
        const auto& [left, right] = columns_[x];
        const auto& [top, bottom] = rows_[y];
        bounds_.set(32 * row_words_ * y + x,
                    {(left + right) / 2, -(top + bottom) / 2, -kObjectDistance, (right - left) / 2,
                     0, 0, 0, (bottom - top) / 2},
                    kernels::kFlagPresent);
      }
    }
  }

  bool finds_a_false_cull() {
    for (int y = 0; y < view_.size.height; ++y) {
      for (int x = 0; x < view_.size.width; ++x) {
        if (culls_something_over(x, y)) return true;
      }
    }
    return false;
  }

 private:
  static constexpr float kObjectDistance = 76;  ///< Reverse depth 0.25.

  bool culls_something_over(int x, int y) {
    std::fill_n(depth_.depths(), depth_.plane_size(), 0.99F);
    depth_.depths()[depth_.index(x, y)] = 0.24F;
    pyramid_.build(depth_, pyramid_params(recipe_, view_));

    const auto covers = [](const Side& side, int pixel) {
      return side.low < pixel + 0.5 && pixel + 0.5 < side.high;
    };
    const ItemSet in_a_row =
        ItemSet::where(columns_.size(), [&](uint32_t i) { return covers(columns_[i], x); });
    ItemSet over_hole(bounds_.count());
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (!covers(rows_[row], y)) continue;
      std::ranges::copy(in_a_row.words(), &over_hole.words()[row * row_words_]);
    }
    const kernels::TestParams params = occlusion_params(recipe_, view_, view_, pyramid_.params());
    return run_test({params, &pyramid_, bounds_, over_hole}).verdicts.drawn != over_hole;
  }

  View view_;
  Recipe recipe_;
  raster::Target depth_;
  CpuPyramid pyramid_;
  std::vector<Side> columns_;
  std::vector<Side> rows_;
  size_t row_words_;
  PackedBounds bounds_;
};

Recipe random_lookup(Random& random) {
  static const std::vector<std::string> kChanges{"depth.encoding=linear",
                                                 "pyramid.base=power-of-two",
                                                 "pyramid.shift=1",
                                                 "pyramid.shift=2",
                                                 "pyramid.pad=8",
                                                 "pyramid.cover=tap",
                                                 "pyramid.cover=point",
                                                 "pyramid.odd_edge=drop",
                                                 "pyramid.odd_edge=fold",
                                                 "pyramid.odd_edge=three-wide",
                                                 "pyramid.reduction=nearest",
                                                 "pyramid.reduction=average",
                                                 "rect.kind=pixels",
                                                 "rect.kind=float",
                                                 "rect.padding=1",
                                                 "rect.padding=-0.25",
                                                 "rect.square=true",
                                                 "rect.address=uv",
                                                 "mip.rule=ceil",
                                                 "mip.rule=floor",
                                                 "mip.rule=base",
                                                 "mip.fit=3",
                                                 "mip.fit=4",
                                                 "mip.size=area",
                                                 "mip.size=inverse-area",
                                                 "mip.offset=-1",
                                                 "mip.offset=1",
                                                 "footprint.kind=centre",
                                                 "footprint.kind=min-corner",
                                                 "footprint.kind=grid",
                                                 "footprint.kind=whole",
                                                 "footprint.kind=quadtree",
                                                 "footprint.kind=outline",
                                                 "footprint.grid=2",
                                                 "footprint.grid=3",
                                                 "footprint.filter=bilinear",
                                                 "footprint.refine=2",
                                                 "footprint.budget=12"};
  for (;;) {
    Recipe recipe;
    for (int changes = random.integer(2, 7); changes > 0; --changes) {
      apply_override(recipe, random.pick(kChanges));
    }
    try {
      check_recipe(recipe);
      return recipe;
    } catch (const InputError&) {
      continue;  // These settings contradict each other.
    }
  }
}

/// Ends within pixels make 81 times the rectangles, so those recipes get fewer pixels.
Size random_size(Random& random, const Recipe& recipe) {
  const int one = random.integer(1, 33);
  const int other = random.integer(1, sees_within_pixels(recipe) ? std::min(66 / one, 33) : 33);
  return random.chance(0.5F) ? Size{one, other} : Size{other, one};
}

bool is_proved_to_read_everything(const Proof& proof) {
  return proof.passes() &&
         std::ranges::find(proof.parts, FalseCause::footprint, &ProofPart::cause)->assurance ==
             Assurance::proved;
}

class RandomLookups : public ::testing::TestWithParam<uint32_t> {};

TEST_P(RandomLookups, AreRejectedExactlyWhereBruteForceFindsAFalseCull) {
  constexpr int kRecipes = 50;
  const testing::ScopedThreads one_thread(1);  // These images are too small to share out.
  Random random(GetParam());
  int rejected = 0;
  int proved = 0;
  for (int i = 0; i < kRecipes; ++i) {
    const Recipe recipe = random_lookup(random);
    const Size size = random_size(random, recipe);
    SCOPED_TRACE(fmt::format("{}x{} {}", size.width, size.height,
                             fmt::join(differences(Recipe(), recipe), " ")));
    const Proof proof = prove(recipe, {.sizes = {size, size}, .is_static = true});
    EXPECT_EQ(!proof.passes(), BruteForce(recipe, size).finds_a_false_cull());
    for (const ProofPart& part : proof.parts) {
      if (part.assurance != Assurance::failed) continue;
      EXPECT_NE(part.cause, FalseCause::unjustified);
      EXPECT_EQ(part.note, "") << "the mend must cure " << name_of(part.cause);
    }
    rejected += proof.passes() ? 0 : 1;
    proved += is_proved_to_read_everything(proof) ? 1 : 0;
  }
  EXPECT_GE(rejected, kRecipes / 5);
  EXPECT_GE(proved, kRecipes / 5);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomLookups, ::testing::Range(1U, 5U));

}  // namespace
}  // namespace cull
