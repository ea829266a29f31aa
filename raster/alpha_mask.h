#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace cull::raster {

enum class Wrap : uint8_t { repeat, clamp, mirror };

/// The alpha channel of an image. Row 0 lies at v = 0.
struct AlphaImage {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> texels;
};

/// Cuts holes where texture alpha * vertex alpha * factor is below the cutoff.
struct AlphaMask {
  std::shared_ptr<const AlphaImage> image;  ///< Null counts as alpha 1 everywhere.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  float factor = 1;
  float cutoff = 0.5F;

  /// Samples the image bilinearly at level 0.
  [[nodiscard]] float alpha(float u, float v, float vertex_alpha) const;

  [[nodiscard]] bool is_solid(float u, float v, float vertex_alpha) const {
    return alpha(u, v, vertex_alpha) >= cutoff;
  }
};

}  // namespace cull::raster
