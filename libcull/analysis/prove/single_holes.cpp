// The search that stands in for a proof where a shader cannot be looked into: a wall with one open
// pixel, and thousands of bounds over that pixel, at every size and offset.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libcull/analysis/prove/set_designer.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/shader/lost_pixels.h"
#include "libcull/scene/make_view.h"
#include "libcull/scene/view_geometry.h"

namespace cull::proving {
namespace {

/// A card that covers a sample of the open pixel.
struct HoleVictim {
  Eigen::Vector2d half_sizes;
  Transform transform;
  double pixels;  ///< Along its longer side.
};

/// How far the hole lies from the middle, in pixels: anywhere, or just within one end.
double offset_within(double half_size, generators::Random& random) {
  constexpr double kClearOfSnapping = 0.05;
  const double inset = random.chance(0.5F) ? random.real(0, 1) * std::min(half_size, 1.0)
                                           : random.real(0, 1) * half_size;
  return (half_size - std::max(inset, kClearOfSnapping)) * (2 * random.integer(0, 1) - 1);
}

/// Under MSAA, a bound can reach an outer sample without reaching the pixel's centre.
Eigen::Vector2d random_sample(int samples, generators::Random& random) {
  const raster::SamplePosition sample =
      raster::sample_positions(samples)[samples == 1 ? 0 : random.integer(0, samples - 1)];
  return Eigen::Vector2d(sample.x, sample.y) / 16;
}

HoleVictim random_victim(const View& view, const Eigen::Vector2i& hole, double distance,
                         bool is_for_sphere, generators::Random& random) {
  const double longest = std::max(0.8 * std::max(view.size.width, view.size.height), 2.0);
  const auto half_side = [&] { return 0.25 * std::pow(2 * longest, random.real(0, 1)); };
  Eigen::Vector2d half = Eigen::Vector2d::Constant(half_side());
  const double pixel = distance * view.window.sizes().x() / view.size.width;
  const Eigen::Vector3d seen =
      faults::point_at(view, hole.cast<double>() + random_sample(view.samples, random), distance);
  if (!is_for_sphere) {
    if (random.chance(0.5F)) half.y() = half_side();
    const Eigen::Vector3d offset{offset_within(half.x(), random), offset_within(half.y(), random),
                                 0.0};
    return {half * pixel, faults::moved_to(seen + offset * pixel), 2 * half.maxCoeff()};
  }
  // Square to the ray and with a corner towards it, the card reaches as far as its sphere does.
  const double quarters = random.chance(0.5F) ? random.integer(0, 3) : random.real(0, 4);
  const Eigen::Quaterniond from_axis_to_ray(seen.norm() - seen.z(), seen.y(), -seen.x(), 0);
  const Eigen::Quaterniond turn =
      from_axis_to_ray.normalized() *
      Eigen::AngleAxisd((quarters - 0.5) * std::numbers::pi / 2, Eigen::Vector3d::UnitZ());
  const Eigen::Vector3d to_corner = turn * Eigen::Vector3d(1, 1, 0).normalized();
  return {half * pixel / std::numbers::sqrt2,
          faults::moved_to(seen + to_corner * offset_within(half.x(), random) * pixel) * turn,
          2 * half.x()};
}

/// Those that the shader culls, smallest first.
std::vector<HoleVictim> culled_victims(ShaderRig& rig, const View& view, ShaderPyramid& pyramid,
                                       const std::vector<HoleVictim>& victims) {
  PackedBounds bounds(victims.size());
  for (uint32_t i = 0; i < victims.size(); ++i) {
    const auto& [half, transform, pixels] = victims[i];
    const Eigen::Vector3d corner(half.x(), half.y(), 0);
    bounds.set(i,
               shaped_bound(rig.recipe(), {-corner, corner}, half.norm(), transform.linear(),
                            transform.translation()),
               kernels::kFlagPresent);
  }
  std::vector<HoleVictim> culled;
  (ItemSet::all(bounds.count()) - rig.drawn_at_rest({view, view, pyramid, bounds}))
      .for_each([&](uint32_t i) { culled.push_back(victims[i]); });
  std::ranges::stable_sort(culled, {}, &HoleVictim::pixels);
  return culled;
}

}  // namespace

std::vector<Eigen::Vector2i> SetDesigner::holes_for(ShaderRig& rig, int count) {
  const View view = plain_experiment("").view();
  std::vector<Eigen::Vector2i> holes = pixels_lost_by(rig, view);
  holes.emplace_back(size_.width - 1, size_.height - 1);
  holes.emplace_back(0, 0);
  const kernels::Level base = pyramid_params(rig.recipe(), view).levels[0];
  // Anywhere, or on either side of a border between coarse texels.
  const auto coordinate = [&](const kernels::ReduceAxis& axis) {
    const int anywhere = random_.integer(0, axis.source_size - 1);
    if (random_.chance(0.5F)) return anywhere;
    const double texel = std::ldexp(1.0 * axis.numerator / axis.denominator,
                                    random_.integer(0, std::ilogb(axis.size)));
    const auto border = static_cast<int>(std::lround(std::round(anywhere / texel) * texel));
    return std::clamp(border - random_.integer(0, 1), 0, axis.source_size - 1);
  };
  for (int i = 0; i < count; ++i) {
    const int column = coordinate(base.x);
    holes.emplace_back(column, coordinate(base.y));
  }
  return holes;
}

std::optional<HoleLeak> SetDesigner::leak_through(const Eigen::Vector2i& hole, double half_slope,
                                                  ShaderRig& rig, ShaderPyramid& pyramid) {
  Experiment experiment = plain_experiment("");
  experiment.shots = {plain_shot(half_slope)};
  // Close to the near plane, the wall stands out in any depth format and past any stored bias.
  experiment.shots.front().lens.near = kWall * unit_ / 2;
  experiment.wall_distance = kWall * unit_;
  const View view = experiment.view();

  raster::Target depth = flat_depth(view, kWall * unit_);
  for (int sample = 0; sample < samples_; ++sample)
    depth.depths()[depth.index(hole.x(), hole.y(), sample)] = 0;
  rig.reduce(pyramid, depth, view);

  std::vector<HoleVictim> victims(kBoundsAHole);
  for (HoleVictim& victim : victims) {
    victim = random_victim(view, hole, kBehind * unit_,
                           rig.recipe().bounds.shape >= BoundShape::sphere, random_);
  }
  // Again in a small batch, because in the large one a list may simply have been full.
  for (const size_t most : {size_t{32}, size_t{1}}) {
    victims = culled_victims(rig, view, pyramid, victims);
    if (victims.empty()) return std::nullopt;
    victims.resize(std::min(victims.size(), most));
  }
  const auto& [half, transform, pixels] = victims.front();
  const Eigen::Vector3f corner(static_cast<float>(half.x()), static_cast<float>(half.y()), 0);
  experiment.probes = {{{"victim", faults::box(-corner, corner), transform},
                        faults::whole_pixel(hole.x(), hole.y())}};
  experiment.situation =
      fmt::format("an object {:.2f} pixels across, seen through a wall that is open at pixel {},{}",
                  pixels, hole.x(), hole.y());
  return HoleLeak{std::move(experiment), pixels};
}

}  // namespace cull::proving
