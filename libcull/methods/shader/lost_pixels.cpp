#include "libcull/methods/shader/lost_pixels.h"

#include <algorithm>
#include <random>

namespace cull {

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
  for (const Eigen::Vector3i& texel : made.texels_nearer_than(exact)) {
    const Eigen::AlignedBox2d under =
        exact.pixels_under(texel.z(), {texel.head<2>(), texel.head<2>()});
    if (under.volume() == 0) continue;
    Eigen::Vector2i farthest = under.min().cast<int>();
    for (int y = static_cast<int>(under.min().y()); y < under.max().y(); ++y) {
      for (int x = static_cast<int>(under.min().x()); x < under.max().x(); ++x) {
        if (noise.depth(x, y) < noise.depth(farthest.x(), farthest.y())) farthest = {x, y};
      }
    }
    pixels.push_back(farthest);
  }
  return pixels;
}

}  // namespace cull
