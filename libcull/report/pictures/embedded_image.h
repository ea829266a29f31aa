// Images as data URIs of a bounded length.
#pragma once

#include <string>

#include "libcull/report/pictures/image.h"

namespace cull::pictures {

std::string png_uri(const Image& image);
/// Lowers the quality, and then the size, until it fits.
std::string jpeg_uri_within(const Image& image, size_t most_bytes);
/// A PNG if that fits.
std::string sharp_uri_within(const Image& image, size_t most_bytes);

}  // namespace cull::pictures
