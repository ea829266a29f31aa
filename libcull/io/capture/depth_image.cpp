#include "libcull/io/capture/depth_image.h"

#include <filesystem>

#include "libcull/io/capture/containers.h"
#include "libcull/io/csv_header.h"

namespace cull {
namespace {

DepthImage read_raw_depth(std::string_view bytes, const ImageStatement& stated) {
  if (!stated.width || !stated.height || !stated.format) {
    throw InputError(
        "it is not .npy, .dds or .exr, so it is raw and needs width, height and format");
  }
  const uint64_t width = *stated.width;
  const uint64_t height = *stated.height;
  containers::check_size(width, height);
  const uint64_t size = size_of(*stated.format);
  const uint64_t pitch = stated.row_pitch.value_or(width * size);
  if (pitch < width * size) {
    throw InputError("row_pitch is {}, but a row of {} texels has {} bytes", pitch, width,
                     width * size);
  }
  const uint64_t needed = stated.offset + pitch * height;
  // Direct3D 12 leaves the padding off the last row.
  if (bytes.size() != needed - (pitch - width * size)) {
    containers::check_length(
        bytes.size(), needed,
        fmt::format("{}x{} texels of {}", width, height, name_of(*stated.format)));
  }
  containers::channel_index(stated, 1);
  return containers::unpack(bytes.substr(stated.offset),
                            {width, height, *stated.format, size, pitch});
}

/// Floats may have been converted from a coarser format, whose rounding they keep.
void apply_stated_format(DepthImage& image, TexelFormat stated) {
  if (image.format != stated && !holds_floats(image.format)) {
    throw InputError("it holds {}, but format is {}", name_of(image.format), name_of(stated));
  }
  image.format = stated;
}

}  // namespace

Container container_of(std::string_view file_name) {
  const std::string extension =
      simplified_name(std::filesystem::path(file_name).extension().string());
  for (const Container container : {Container::npy, Container::dds, Container::exr}) {
    if (extension == kContainerNames[static_cast<size_t>(container)]) return container;
  }
  return Container::raw;
}

std::vector<DepthImage> decode_depth(std::string_view bytes, Container container,
                                     const ImageStatement& stated) {
  if (container != Container::raw && (stated.offset != 0 || stated.row_pitch)) {
    throw InputError("offset and row_pitch are only for raw files");
  }
  std::vector<DepthImage> levels;
  if (container == Container::dds) levels = containers::read_dds(bytes, stated);
  if (container == Container::npy) levels.push_back(containers::read_npy(bytes, stated));
  if (container == Container::exr) levels.push_back(containers::read_exr(bytes, stated));
  if (container == Container::raw) levels.push_back(read_raw_depth(bytes, stated));

  const uint32_t width = levels.front().width;
  const uint32_t height = levels.front().height;
  if (stated.width.value_or(width) != width || stated.height.value_or(height) != height) {
    throw InputError("it is {}x{}, but is stated to be {}x{}", width, height,
                     stated.width.value_or(width), stated.height.value_or(height));
  }
  for (DepthImage& level : levels) apply_stated_format(level, stated.format.value_or(level.format));
  return levels;
}

std::string encode_depth(const DepthImage& image, Container container) {
  if (container == Container::raw) return containers::pack(image, image.format);
  DepthImage rounded = image;
  for (float& value : rounded.values) {
    std::array<char, 8> texel{};
    write_texel(image.format, value, texel.data());
    value = read_texel(image.format, texel.data());
  }
  if (container == Container::dds) return containers::write_dds(rounded);
  return container == Container::npy ? containers::write_npy(rounded)
                                     : containers::write_exr(rounded);
}

}  // namespace cull
