#include "raster/alpha_mask.h"

#include <algorithm>
#include <cmath>

namespace cull::raster {
namespace {

int wrap_texel(int texel, int size, Wrap wrap) {
  if (texel >= 0 && texel < size) return texel;
  if (wrap == Wrap::clamp) return std::clamp(texel, 0, size - 1);
  const int period = wrap == Wrap::mirror ? 2 * size : size;
  const int repeated = (texel % period + period) % period;
  return repeated < size ? repeated : period - 1 - repeated;
}

/// Two neighbouring texels along one axis, and the weight of the second.
struct Taps {
  int first;
  int second;
  float weight;
};

Taps bilinear_taps(float coordinate, int size, Wrap wrap) {
  constexpr float kFitsInt = 1e9F;
  const float unbounded = coordinate * static_cast<float>(size) - 0.5F;
  const float position = std::max(-kFitsInt, std::min(kFitsInt, unbounded));  // NaN as well
  const float below = std::floor(position);
  const int texel = static_cast<int>(below);
  return {wrap_texel(texel, size, wrap), wrap_texel(texel + 1, size, wrap), position - below};
}

}  // namespace

float AlphaMask::alpha(float u, float v, float vertex_alpha) const {
  if (!image) return factor * vertex_alpha;
  const Taps x = bilinear_taps(u, image->width, wrap_u);
  const Taps y = bilinear_taps(v, image->height, wrap_v);
  const auto along_row = [&](int row) {
    const uint8_t* texels = &image->texels[static_cast<size_t>(row) * image->width];
    const float first = texels[x.first];
    return first + (static_cast<float>(texels[x.second]) - first) * x.weight;
  };
  const float top = along_row(y.first);
  return (top + (along_row(y.second) - top) * y.weight) / 255.0F * factor * vertex_alpha;
}

}  // namespace cull::raster
