// What the readers and writers of the depth containers share.
#pragma once

#include "libcull/io/capture/depth_image.h"

namespace cull::containers {

/// Where the texels of an image lie among bytes.
struct TexelGrid {
  uint64_t width = 0;
  uint64_t height = 0;
  TexelFormat format = TexelFormat::r32f;
  uint64_t column_step = 0;
  uint64_t row_step = 0;
};

/// Throws InputError for a size that is empty or past the limit.
void check_size(uint64_t width, uint64_t height);
/// Throws InputError unless a file has just the bytes needed for `contents`.
void check_length(uint64_t length, uint64_t needed, std::string_view contents);
/// Which of `count` channels is stated.
uint64_t channel_index(const ImageStatement& stated, uint64_t count);
/// The stated format, for texels that their file calls only integers or typeless.
TexelFormat typeless_format(const ImageStatement& stated, size_t size);

/// The bytes must hold the grid.
DepthImage unpack(std::string_view bytes, const TexelGrid& grid);
std::string pack(const DepthImage& image, TexelFormat format);

DepthImage read_npy(std::string_view bytes, const ImageStatement& stated);
std::vector<DepthImage> read_dds(std::string_view bytes, const ImageStatement& stated);
DepthImage read_exr(std::string_view bytes, const ImageStatement& stated);

std::string write_npy(const DepthImage& image);
std::string write_dds(const DepthImage& image);
std::string write_exr(const DepthImage& image);

}  // namespace cull::containers
