#include "libcull/methods/shader/lost_pixels.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace cull {
namespace {

struct LostPixel {
  Eigen::Vector2i pixel;
  double inset;  ///< Of its centre, from the border of its texel.
};

LostPixel farthest_in(const raster::Target& image, const Eigen::AlignedBox2d& area) {
  Eigen::Vector2i farthest = area.min().cast<int>();
  for (int y = static_cast<int>(area.min().y()); y < area.max().y(); ++y) {
    for (int x = static_cast<int>(area.min().x()); x < area.max().x(); ++x) {
      if (image.depth(x, y) < image.depth(farthest.x(), farthest.y())) farthest = {x, y};
    }
  }
  const Eigen::Vector2d center = farthest.cast<double>().array() + 0.5;
  return {farthest, (center - area.min()).cwiseMin(area.max() - center).minCoeff()};
}

/// A pixel at the border of its texel is often read through the neighbour, which hides the loss. Of
/// the innermost, this is where a lens stretches bounds most along the axis.
Eigen::Vector2i plainest_of(const std::vector<LostPixel>& lost, Size size, int axis) {
  const auto rank = [&](const LostPixel& each) {
    const Eigen::Vector2i off_centre =
        (2 * each.pixel - Eigen::Vector2i(size.width, size.height)).cwiseAbs();
    return std::pair(std::lround(8 * each.inset), off_centre[axis] - off_centre[1 - axis]);
  };
  return std::ranges::max(lost, {}, rank).pixel;
}

}  // namespace

std::vector<Eigen::Vector2i> pixels_lost_by(ShaderRig& rig, const View& view) {
  std::minstd_rand random(view.size.width);
  raster::Target noise = flat_depth(view, view.far);
  std::generate_n(noise.depths(), noise.plane_size(),
                  [&] { return 0.1F + 0.8F * 0x1p-31F * static_cast<float>(random()); });
  for (int sample = 1; sample < view.samples; ++sample) {
    std::copy_n(noise.depths(), noise.plane_size(), noise.depths() + noise.index(0, 0, sample));
  }
  ShaderPyramid made;
  ShaderPyramid exact;
  rig.reduce(made, noise, view);
  exact.build(with_exact_reduction(rig.recipe()), noise, view);

  std::vector<Eigen::Vector2i> pixels;
  for (int level = 0; level < made.level_count(); ++level) {
    std::vector<LostPixel> lost;
    for (const Eigen::Vector2i& texel : made.texels_nearer_than(exact, level)) {
      const Eigen::AlignedBox2d under = exact.pixels_under(level, {texel, texel});
      if (under.volume() > 0) lost.push_back(farthest_in(noise, under));
    }
    if (lost.empty()) continue;
    for (const int axis : {0, 1}) {
      const Eigen::Vector2i pixel = plainest_of(lost, view.size, axis);
      if (!std::ranges::contains(pixels, pixel)) pixels.push_back(pixel);
    }
  }
  return pixels;
}

}  // namespace cull
