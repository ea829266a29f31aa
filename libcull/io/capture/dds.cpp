// DirectDraw surfaces: DDS_HEADER, perhaps DDS_HEADER_DXT10, then each mip level tightly packed.
#include <algorithm>
#include <bit>

#include "libcull/io/capture/bytes.h"
#include "libcull/io/capture/containers.h"

namespace cull::containers {
namespace {

/// The file's first 32-bit words.
enum DdsWord : uint8_t {
  kDdsMagic = 0,
  kDdsSize = 1,
  kDdsFlags = 2,
  kDdsHeight = 3,
  kDdsWidth = 4,
  kDdsPitch = 5,
  kDdsLevels = 7,
  kDdsPixelSize = 19,
  kDdsPixelFlags = 20,
  kDdsFourCc = 21,
  kDdsBits = 22,
  kDdsRedMask = 23,
  kDdsCaps = 27,
  kDdsCaps2 = 28,
  kDdsDxgiFormat = 32,
  kDdsDimension = 33,
  kDdsSlices = 35,
  kDdsWords = 37,
};
constexpr uint32_t kDdsHasFourCc = 0x4;
constexpr uint32_t kDdsCubeOrVolume = 0x200 | 0x200000;

struct DdsFormat {
  uint32_t dxgi;
  uint32_t direct3d9;  ///< 0 if there is none.
  TexelFormat format;
  uint64_t channels = 1;
  bool is_typeless = false;
};

/// The first of each format is the one written.
constexpr DdsFormat kDdsFormats[] = {
    {55, 80, TexelFormat::d16},
    {45, 0, TexelFormat::d24s8},
    {40, 82, TexelFormat::d32},
    {20, 0, TexelFormat::d32s8},
    {54, 111, TexelFormat::r16f},
    {41, 114, TexelFormat::r32f},
    {56, 0, TexelFormat::d16},
    {44, 0, TexelFormat::d24s8},
    {46, 0, TexelFormat::d24s8},
    {39, 0, TexelFormat::r32f},
    {19, 0, TexelFormat::d32s8},
    {21, 0, TexelFormat::d32s8},
    {34, 112, TexelFormat::r16f, 2},
    {10, 113, TexelFormat::r16f, 4},
    {16, 115, TexelFormat::r32f, 2},
    {2, 116, TexelFormat::r32f, 4},
    {53, 0, TexelFormat::d16, 1, true},
    {57, 0, TexelFormat::d16, 1, true},
    {42, 0, TexelFormat::d24s8, 1, true},
};

using DdsHeader = std::array<uint32_t, kDdsWords>;

bool has_dx10_header(const DdsHeader& header) {
  return (header[kDdsPixelFlags] & kDdsHasFourCc) != 0 &&
         header[kDdsFourCc] == load_bytes<uint32_t>("DX10");
}

DdsFormat dds_format(const DdsHeader& header) {
  if ((header[kDdsPixelFlags] & kDdsHasFourCc) == 0) {
    if (header[kDdsBits] == 16 && header[kDdsRedMask] == 0xFFFF) return kDdsFormats[0];
    throw InputError("it holds {}-bit colour, not depth", header[kDdsBits]);
  }
  const bool is_dxgi = has_dx10_header(header);
  const uint32_t code = header[is_dxgi ? kDdsDxgiFormat : kDdsFourCc];
  for (const DdsFormat& known : kDdsFormats) {
    if (code != 0 && code == (is_dxgi ? known.dxgi : known.direct3d9)) return known;
  }
  throw InputError("its {} format {} is not one that holds depth", is_dxgi ? "DXGI" : "FourCC",
                   code);
}

}  // namespace

std::vector<DepthImage> read_dds(std::string_view bytes, const ImageStatement& stated) {
  if (!bytes.starts_with("DDS ")) {
    throw InputError("its {} bytes do not start as a DDS file does", bytes.size());
  }
  DdsHeader header{};
  std::memcpy(header.data(), bytes.data(), std::min(bytes.size(), sizeof header));
  const uint64_t start = has_dx10_header(header) ? sizeof header : uint64_t{4} * kDdsDxgiFormat;
  if (start > bytes.size()) check_length(bytes.size(), start, "its header alone");
  if ((header[kDdsCaps2] & kDdsCubeOrVolume) != 0 ||
      (has_dx10_header(header) && header[kDdsSlices] > 1)) {
    throw InputError("it holds several slices, faces or samples; save each in a file of its own");
  }
  const uint32_t width = header[kDdsWidth];
  const uint32_t height = header[kDdsHeight];
  check_size(width, height);
  const uint32_t count = std::max(header[kDdsLevels], 1U);
  if (count > static_cast<uint32_t>(std::bit_width(width | height))) {
    throw InputError("it claims {} mip levels, too many for {}x{}", count, width, height);
  }
  const DdsFormat kind = dds_format(header);
  const uint64_t size = size_of(kind.format);
  const TexelFormat format = kind.is_typeless ? typeless_format(stated, size) : kind.format;
  const uint64_t step = size * kind.channels;

  std::vector<TexelGrid> grids;
  std::vector<uint64_t> starts{start};
  for (uint32_t level = 0; level < count; ++level) {
    const uint64_t columns = std::max(width >> level, 1U);
    grids.push_back({columns, std::max(height >> level, 1U), format, step, columns * step});
    starts.push_back(starts.back() + grids.back().height * grids.back().row_step);
  }
  check_length(bytes.size(), starts.back(),
               fmt::format("{}x{} texels of {} bytes and {} further levels", width, height, step,
                           count - 1));
  const uint64_t channel = channel_index(stated, kind.channels);
  std::vector<DepthImage> levels(count);
  for (uint32_t level = 0; level < count; ++level) {
    levels[level] = unpack(bytes.substr(starts[level] + channel * size), grids[level]);
  }
  return levels;
}

std::string write_dds(const DepthImage& image) {
  const DdsFormat* kind = std::ranges::find(kDdsFormats, image.format, &DdsFormat::format);
  if (kind == std::end(kDdsFormats)) {
    kind = std::ranges::find(kDdsFormats, TexelFormat::r32f, &DdsFormat::format);
  }
  DdsHeader header{};
  header[kDdsMagic] = load_bytes<uint32_t>("DDS ");
  header[kDdsSize] = 124;
  header[kDdsFlags] = 0x100F;  // Caps, height, width, pitch and pixel format.
  header[kDdsHeight] = image.height;
  header[kDdsWidth] = image.width;
  header[kDdsPitch] = image.width * size_of(kind->format);
  header[kDdsPixelSize] = 32;
  header[kDdsPixelFlags] = kDdsHasFourCc;
  header[kDdsFourCc] = load_bytes<uint32_t>("DX10");
  header[kDdsCaps] = 0x1000;  // A texture.
  header[kDdsDxgiFormat] = kind->dxgi;
  header[kDdsDimension] = 3;  // Two-dimensional.
  header[kDdsSlices] = 1;
  return std::string(reinterpret_cast<const char*>(header.data()), sizeof header) +
         pack(image, kind->format);
}

}  // namespace cull::containers
