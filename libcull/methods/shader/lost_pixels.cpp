#include "libcull/methods/shader/lost_pixels.h"

#include <algorithm>
#include <optional>
#include <random>

namespace cull {
namespace {

Eigen::Vector2i farthest_in(const raster::Target& image, const Eigen::AlignedBox2d& area) {
  Eigen::Vector2i farthest = area.min().cast<int>();
  for (int y = static_cast<int>(area.min().y()); y < area.max().y(); ++y) {
    for (int x = static_cast<int>(area.min().x()); x < area.max().x(); ++x) {
      if (image.depth(x, y) < image.depth(farthest.x(), farthest.y())) farthest = {x, y};
    }
  }
  return farthest;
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
    // A pixel at the border of its texel is often read through the neighbour, which hides the loss.
    std::optional<Eigen::Vector2i> innermost;
    double greatest_inset = -1;
    for (const Eigen::Vector2i& texel : made.texels_nearer_than(exact, level)) {
      const Eigen::AlignedBox2d under = exact.pixels_under(level, {texel, texel});
      if (under.volume() == 0) continue;
      const Eigen::Vector2i pixel = farthest_in(noise, under);
      const Eigen::Vector2d center = pixel.cast<double>().array() + 0.5;
      const double inset = (center - under.min()).cwiseMin(under.max() - center).minCoeff();
      if (inset <= greatest_inset) continue;
      greatest_inset = inset;
      innermost = pixel;
    }
    if (innermost) pixels.push_back(*innermost);
  }
  return pixels;
}

}  // namespace cull
