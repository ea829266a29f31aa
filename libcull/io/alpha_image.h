#pragma once

#include <memory>
#include <string_view>

#include "libcull/io/decoding_budget.h"
#include "raster/alpha_mask.h"

namespace cull {

/// Where an image without an alpha channel takes its alpha from.
enum class MissingAlpha { opaque, brightness };

/// Decodes WebP or what stb_image reads: PNG, JPEG, TGA, BMP. Row 0 is the image's top.
std::shared_ptr<const raster::AlphaImage> decode_alpha_image(std::string_view bytes,
                                                             MissingAlpha missing_alpha,
                                                             DecodingBudget& budget);

}  // namespace cull
