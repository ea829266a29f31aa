#include "raster/alpha_mask.h"

namespace cull::raster::scalar {

using AlphaTexels = AlphaImage;

inline float alpha_texel(const AlphaImage& image, int x, int y) {
  return image.texels[static_cast<size_t>(y) * image.width + x];
}

}  // namespace cull::raster::scalar

#include "raster/alpha_kernel.h"

namespace cull::raster {

static_assert(Wrap{scalar::kWrapClamp} == Wrap::clamp && Wrap{scalar::kWrapMirror} == Wrap::mirror);

float AlphaMask::alpha(float u, float v, float vertex_alpha) const {
  const float sampled =
      image ? scalar::sample_alpha(*image, static_cast<int>(wrap_u), static_cast<int>(wrap_v), u, v)
            : 1;
  return scalar::scaled_alpha(sampled, factor, vertex_alpha);
}

}  // namespace cull::raster
