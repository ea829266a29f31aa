#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libcull/io/capture/texel_format.h"
#include "libcull/scene/input_limits.h"

namespace cull {

inline constexpr Limit kTextureSideLimit{16384, "texels along a side of a texture"};

/// A texture's values, in the order of its stored rows.
struct DepthImage {
  int width = 0;
  int height = 0;
  TexelFormat format = TexelFormat::r32f;  ///< What the values were rounded to.
  std::vector<float> values;

  [[nodiscard]] float at(int x, int y) const { return values[size_t{1} * y * width + x]; }
};

enum class Container : uint8_t { npy, dds, exr, raw };
inline constexpr std::array<std::string_view, 4> kContainerNames{"npy", "dds", "exr", "raw"};

/// By the file's extension. One that is not known means raw.
Container container_of(std::string_view file_name);

/// What the user says about a file. A raw one needs its size and format.
struct ImageStatement {
  std::optional<uint32_t> width;
  std::optional<uint32_t> height;
  std::optional<TexelFormat> format;
  std::string channel;  ///< Needed where there are several.
  uint64_t offset = 0;  ///< This and the next are for raw files.
  std::optional<uint64_t> row_pitch;
};

/// The image, then any mip levels. Throws InputError; the caller adds the file's name.
std::vector<DepthImage> decode_depth(std::string_view bytes, Container container,
                                     const ImageStatement& stated);

/// Where the container lacks the image's format, the rounded values are stored as floats.
std::string encode_depth(const DepthImage& image, Container container);

}  // namespace cull
