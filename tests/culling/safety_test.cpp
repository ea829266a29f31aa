// The pyramid and the test never cull a bound that has a sample in front of the depth.
#include <gtest/gtest.h>

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/truth/truth.h"
#include "tests/culling/kernel_inputs.h"

namespace cull {
namespace {

using testing::Box;

/// Where a ray first enters a bound between near and far, in closed form and in double.
class BoundSolid {
 public:
  BoundSolid(const BoundWords& words, bool is_sphere) : is_sphere_(is_sphere) {
    Box box = Eigen::Map<const Eigen::Matrix<float, 3, 4>>(words.data()).cast<double>();
    centre_ = box.col(0);
    radius_ = box(0, 1);
    if (is_sphere) return;
    if (box.col(3).isZero(0)) box.col(3) = 1e-9 * box.col(1).cross(box.col(2)).normalized();
    to_unit_ = box.rightCols<3>().inverse();
  }

  [[nodiscard]] std::optional<double> entry(const Ray& ray) const {
    double first = ray.near;
    double last = ray.far;
    const Eigen::Vector3d from_centre = ray.origin - centre_;
    if (is_sphere_) {
      const double squared = ray.direction.squaredNorm();
      const double middle = -from_centre.dot(ray.direction) / squared;
      const double half =
          std::sqrt(middle * middle - (from_centre.squaredNorm() - radius_ * radius_) / squared);
      if (std::isnan(half)) return std::nullopt;
      first = std::max(first, middle - half);
      last = std::min(last, middle + half);
    } else {
      if (!to_unit_.allFinite()) return std::nullopt;
      const Eigen::Array3d origin = to_unit_ * from_centre;
      const Eigen::Array3d direction = to_unit_ * ray.direction;
      first = std::max(first, ((-1 - origin) / direction).min((1 - origin) / direction).maxCoeff());
      last = std::min(last, ((-1 - origin) / direction).max((1 - origin) / direction).minCoeff());
    }
    return first <= last ? std::optional(first) : std::nullopt;
  }

 private:
  bool is_sphere_;
  Eigen::Vector3d centre_;
  double radius_;
  Eigen::Matrix3d to_unit_;
};

struct SafetyCount {
  int culled = 0;
  int wrongly = 0;
};

SafetyCount cull_random_bounds(const Recipe& recipe, uint32_t seed) {
  testing::RandomNumbers random(seed);
  const View view = testing::random_view(random, 40);
  const auto depth = testing::random_depth(random, view);
  const bool is_sphere = recipe.bounds.shape == BoundShape::sphere;
  PackedBounds bounds(150);
  for (uint32_t item = 0; item < bounds.count(); ++item) {
    bounds.set(item, testing::words_of(testing::random_box(random, view), is_sphere),
               kernels::kFlagPresent);
  }
  CpuPyramid pyramid;
  pyramid.build(*depth, pyramid_params(recipe, view));
  const ItemSet all = ItemSet::all(bounds.count());
  const Verdicts verdicts =
      run_test({occlusion_params(recipe, view, view, pyramid.params()), &pyramid, bounds, all})
          .verdicts;

  std::vector<Ray> rays;  // Each ends at the depth.
  for (int i = 0; i < view.size.width * view.size.height * view.samples; ++i) {
    const int sample = i % view.samples;
    const int x = i / view.samples % view.size.width;
    const int y = i / view.samples / view.size.width;
    const raster::SamplePosition at = raster::sample_positions(view.samples)[sample];
    rays.push_back(ray_through(view, {x + at.x / 16.0, y + at.y / 16.0}));
    rays.back().far = std::min(view.far, distance_of(view, depth->depth(x, y, sample)));
  }
  SafetyCount count{.culled = static_cast<int>(verdicts.occluded().size())};
  (all - verdicts.drawn).for_each([&](uint32_t item) {
    const BoundSolid solid(bounds.bound(item), is_sphere);
    if (std::ranges::any_of(rays, [&](const Ray& ray) { return solid.entry(ray).has_value(); }))
      ++count.wrongly;
  });
  return count;
}

SafetyCount cull_many(const std::vector<std::string>& overrides) {
  const Recipe recipe = load_recipe("two-phase", overrides);
  SafetyCount total;
  for (uint32_t seed = 0; seed < 40; ++seed) {
    const SafetyCount count = cull_random_bounds(recipe, seed);
    total.culled += count.culled;
    total.wrongly += count.wrongly;
  }
  return total;
}

class SafeSettings : public ::testing::TestWithParam<std::vector<std::string>> {};

TEST_P(SafeSettings, NeverCullABoundWithASampleInFront) {
  const SafetyCount count = cull_many(GetParam());
  EXPECT_EQ(count.wrongly, 0);
  EXPECT_GT(count.culled, 300);
}

using Overrides = std::vector<std::string>;
INSTANTIATE_TEST_SUITE_P(
    Kernels, SafeSettings,
    ::testing::Values(
        Overrides{}, Overrides{"depth.encoding=standard"},
        Overrides{"depth.encoding=linear", "pyramid.storage=f16"},
        Overrides{"depth.encoding=radial"}, Overrides{"pyramid.storage=unorm16"},
        Overrides{"pyramid.storage=f16", "pyramid.odd_edge=fold"},
        Overrides{"pyramid.odd_edge=three-wide", "pyramid.shift=1"},
        Overrides{"pyramid.pad=16", "pyramid.odd_edge=fold", "rect.kind=pixels", "mip.rule=ceil"},
        Overrides{"pyramid.base=power-of-two", "rect.kind=float", "rect.address=uv",
                  "footprint.kind=centre", "bounds.shape=sphere"},
        Overrides{"bounds.shape=sphere", "depth.encoding=radial",
                  "projection.near_plane=whole-screen"},
        Overrides{"projection.near_plane=clamp", "footprint.kind=min-corner", "rect.square=true"},
        Overrides{"footprint.kind=grid", "mip.fit=4"}, Overrides{"footprint.refine=3"},
        Overrides{"footprint.kind=whole", "mip.rule=base"}, Overrides{"footprint.kind=quadtree"},
        Overrides{"footprint.kind=outline"},
        Overrides{"footprint.kind=outline", "pyramid.shift=1", "mip.offset=-2"}));

class UnsafeSettings : public ::testing::TestWithParam<std::vector<std::string>> {};

TEST_P(UnsafeSettings, AreSeenByTheSameCheck) {
  EXPECT_GT(cull_many(GetParam()).wrongly, 0);
}

INSTANTIATE_TEST_SUITE_P(Kernels, UnsafeSettings,
                         ::testing::Values(Overrides{"mip.offset=-1"},
                                           Overrides{"pyramid.odd_edge=drop"},
                                           Overrides{"decision.bias=-0.001"},
                                           Overrides{"rect.padding=-0.1"},
                                           Overrides{"pyramid.first_sample_only=true"}));

}  // namespace
}  // namespace cull
