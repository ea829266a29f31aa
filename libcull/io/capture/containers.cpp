#include "libcull/io/capture/containers.h"

#include "libcull/io/csv_header.h"
#include "libcull/io/whole_number.h"

namespace cull::containers {

void check_size(uint64_t width, uint64_t height) {
  if (width == 0 || height == 0) throw InputError("the image is empty: {}x{}", width, height);
  kTextureSideLimit.check(std::max(width, height));
}

void check_length(uint64_t length, uint64_t needed, std::string_view contents) {
  if (length == needed) return;
  throw InputError("it has {} bytes, but would have {} with {}", length, needed, contents);
}

uint64_t channel_index(const ImageStatement& stated, uint64_t count) {
  if (stated.channel.empty()) {
    if (count == 1) return 0;
    throw InputError("it has {} channels; say which holds the depth, such as channel = \"r\"",
                     count);
  }
  const std::string name = simplified_name(stated.channel);
  const uint64_t index = whole_number(name).value_or(
      name.size() == 1 ? static_cast<int64_t>(std::string_view("rgba").find(name)) : -1);
  if (index >= count) {
    throw InputError("channel {} is not among its {}", quoted_cell(stated.channel), count);
  }
  return index;
}

TexelFormat typeless_format(const ImageStatement& stated, size_t size) {
  if (stated.format && size_of(*stated.format) == size) return *stated.format;
  throw InputError("its texels are {} bytes with no stated meaning; set format to {}", size,
                   size == 2 ? "d16 or r16f" : "d24s8, d24s8-gl or d32");
}

DepthImage unpack(std::string_view bytes, const TexelGrid& grid) {
  DepthImage image{static_cast<int>(grid.width), static_cast<int>(grid.height), grid.format,
                   std::vector<float>(grid.width * grid.height)};
  float* value = image.values.data();
  for (uint64_t y = 0; y < grid.height; ++y) {
    for (uint64_t x = 0; x < grid.width; ++x) {
      *value++ = read_texel(grid.format, &bytes[y * grid.row_step + x * grid.column_step]);
    }
  }
  return image;
}

std::string pack(const DepthImage& image, TexelFormat format) {
  const size_t size = size_of(format);
  std::string bytes(image.values.size() * size, '\0');
  for (size_t i = 0; i < image.values.size(); ++i) {
    write_texel(format, image.values[i], &bytes[i * size]);
  }
  return bytes;
}

}  // namespace cull::containers
