#include "libcull/io/alpha_image.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>

namespace cull {
namespace {

struct ImageHeader {
  int width = 0;
  int height = 0;
  bool has_alpha = false;
  bool is_webp = false;
};

ImageHeader read_image_header(const uint8_t* data, int size) {
  WebPBitstreamFeatures webp;
  if (WebPGetFeatures(data, size, &webp) == VP8_STATUS_OK) {
    return {webp.width, webp.height, webp.has_alpha != 0, true};
  }
  ImageHeader header;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &header.width, &header.height, &channels) == 0) {
    throw InputError("not a PNG, JPEG, WebP, TGA or BMP image of a size that can be decoded");
  }
  header.has_alpha = channels % 2 == 0;
  return header;
}

}  // namespace

std::shared_ptr<const raster::AlphaImage> decode_alpha_image(std::string_view bytes,
                                                             MissingAlpha missing_alpha,
                                                             DecodingBudget& budget) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  const auto size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
  const ImageHeader header = read_image_header(data, size);
  kMaskSideLimit.check(std::max<uint32_t>(header.width, header.height));
  constexpr int kChannels = 4;
  budget.spend(uint64_t{kChannels} * header.width * header.height);

  auto image = std::make_shared<raster::AlphaImage>();
  int channels_in_file = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> rgba(
      header.is_webp ? WebPDecodeRGBA(data, size, &image->width, &image->height)
                     : stbi_load_from_memory(data, size, &image->width, &image->height,
                                             &channels_in_file, kChannels),
      header.is_webp ? WebPFree : stbi_image_free);
  if (!rgba) throw InputError("the image is damaged or truncated");

  const bool from_brightness = missing_alpha == MissingAlpha::brightness && !header.has_alpha;
  image->texels.resize(static_cast<size_t>(image->width) * image->height);
  const uint8_t* pixel = rgba.get();
  for (uint8_t& texel : image->texels) {
    texel = from_brightness ? (pixel[0] + pixel[1] + pixel[2]) / 3 : pixel[3];
    pixel += kChannels;
  }
  return image;
}

}  // namespace cull
