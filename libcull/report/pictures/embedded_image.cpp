#include "libcull/report/pictures/embedded_image.h"

#include <algorithm>

#include "libcull/io/gltf/uri.h"
#include "libcull/report/pictures/png.h"

namespace cull::pictures {
namespace {

Image halved(const Image& image) {
  Image half((image.width() + 1) / 2, (image.height() + 1) / 2, {});
  for (int y = 0; y < half.height(); ++y) {
    for (int x = 0; x < half.width(); ++x) {
      const int right = std::min(2 * x + 1, image.width() - 1);
      const auto pair_in = [&](int row) {
        return mix(image.at(2 * x, row), image.at(right, row), 0.5F);
      };
      half.at(x, y) = mix(pair_in(2 * y), pair_in(std::min(2 * y + 1, image.height() - 1)), 0.5F);
    }
  }
  return half;
}

}  // namespace

std::string png_uri(const Image& image) {
  return gltf::make_data_uri(encode_png(image), "image/png");
}

std::string jpeg_uri_within(const Image& image, size_t most_bytes) {
  std::string uri;
  for (const int quality : {80, 50, 25}) {
    uri = gltf::make_data_uri(encode_jpeg(image, quality), "image/jpeg");
    if (uri.size() <= most_bytes) return uri;
  }
  return image.width() * image.height() == 1 ? uri : jpeg_uri_within(halved(image), most_bytes);
}

std::string sharp_uri_within(const Image& image, size_t most_bytes) {
  std::string uri = png_uri(image);
  return uri.size() <= most_bytes ? uri : jpeg_uri_within(image, most_bytes);
}

}  // namespace cull::pictures
