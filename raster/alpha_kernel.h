// Samples an alpha image bilinearly. The including code defines AlphaTexels, with a width and a
// height, and alpha_texel(image, x, y) first.
#ifndef CULL_RASTER_ALPHA_KERNEL_H
#define CULL_RASTER_ALPHA_KERNEL_H

#include "raster/lanes/scalar.h"

SCALAR_BEGIN

const int kWrapClamp = 1;  ///< As in Wrap.
const int kWrapMirror = 2;

SCALAR int wrap_texel(int texel, int size, int wrap) {
  if (texel >= 0 && texel < size) return texel;
  if (wrap == kWrapClamp) return texel < 0 ? 0 : size - 1;
  int period = wrap == kWrapMirror ? 2 * size : size;
  // GLSL leaves the remainder of a negative number undefined.
  int repeated = texel >= 0 ? texel % period : period - 1 - (-1 - texel) % period;
  return repeated < size ? repeated : period - 1 - repeated;
}

/// Two neighbouring texels along one axis, and the weight of the second.
struct Taps {
  int first;
  int second;
  float weight;
};

SCALAR Taps bilinear_taps(float coordinate, int size, int wrap) {
  precise float unbounded = coordinate * float(size) - 0.5f;
  float position = unbounded < 1e9f ? (unbounded > -1e9f ? unbounded : -1e9f) : 1e9f;
  float below = floor(position);
  precise float weight = position - below;
  Taps taps = {wrap_texel(int(below), size, wrap), wrap_texel(int(below) + 1, size, wrap), weight};
  return taps;
}

SCALAR float between(float first, float second, float weight) {
  precise float mixed = first + (second - first) * weight;
  return mixed;
}

/// From 0 to 1.
SCALAR float sample_alpha(IN(AlphaTexels) image, int wrap_u, int wrap_v, float u, float v) {
  Taps x = bilinear_taps(u, image.width, wrap_u);
  Taps y = bilinear_taps(v, image.height, wrap_v);
  float top = between(alpha_texel(image, x.first, y.first), alpha_texel(image, x.second, y.first),
                      x.weight);
  float bottom = between(alpha_texel(image, x.first, y.second),
                         alpha_texel(image, x.second, y.second), x.weight);
  // In double, the product rounds to the same float as a division would.
  precise double share = double(between(top, bottom, y.weight)) * (double(1) / double(255));
  return float(share);
}

SCALAR float scaled_alpha(float sampled, float factor, float vertex_alpha) {
  precise float alpha = (sampled * factor) * vertex_alpha;
  return alpha;
}

SCALAR_END

#endif
