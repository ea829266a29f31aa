// NumPy's format: a magic string, a version, and a Python dict that describes the array after it.
#include <algorithm>

#include "libcull/io/capture/bytes.h"
#include "libcull/io/capture/containers.h"
#include "libcull/io/csv_header.h"
#include "libcull/io/csv_number.h"
#include "libcull/io/whole_number.h"

namespace cull::containers {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// What stands between the first `open` after the key and the next `close`.
std::string_view npy_entry(std::string_view header, std::string_view key, char open, char close) {
  const size_t colon = header.find(':', header.find(key));
  const size_t start = header.find(open, colon);
  const size_t end = start == std::string_view::npos ? start : header.find(close, start + 1);
  if (end == std::string_view::npos) throw InputError("its header has no '{}'", key);
  return trim_cell(header.substr(start + 1, end - start - 1));
}

/// Rows, columns and channels.
std::array<uint64_t, 3> npy_shape(std::string_view header) {
  const std::string_view text = npy_entry(header, "shape", '(', ')');
  std::vector<int64_t> sides;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    sides.push_back(whole_number(trim_cell(text.substr(start, end - start))).value_or(-1));
    start = end + 1;
  }
  if (sides.size() == 2) sides.push_back(1);
  if (sides.size() != 3 || std::ranges::min(sides) < 0 || sides[2] < 1 || sides[2] > 4) {
    throw InputError("its shape is {}, not (height, width) or (height, width, up to 4 channels)",
                     quoted_cell(text));
  }
  return {static_cast<uint64_t>(sides[0]), static_cast<uint64_t>(sides[1]),
          static_cast<uint64_t>(sides[2])};
}

TexelFormat npy_format(std::string_view type, const ImageStatement& stated) {
  if (type == "<f4") return TexelFormat::r32f;
  if (type == "<f2") return TexelFormat::r16f;
  if (type == "<f8") return TexelFormat::r64f;
  if (type == "<u2") return stated.format ? typeless_format(stated, 2) : TexelFormat::d16;
  if (type == "<u4") return typeless_format(stated, 4);
  throw InputError("its type is {}, not little-endian float16, float32, float64, uint16 or uint32",
                   quoted_cell(type));
}

}  // namespace

DepthImage read_npy(std::string_view bytes, const ImageStatement& stated) {
  if (bytes.size() < 12 || !bytes.starts_with(kNpyMagic)) {
    throw InputError("its {} bytes do not start as an NPY file does", bytes.size());
  }
  const int version = static_cast<unsigned char>(bytes[6]);
  if (version < 1 || version > 3) throw InputError("NPY version {} is not supported", version);
  const uint64_t start = version == 1 ? 10 + uint64_t{load_bytes<uint16_t>(&bytes[8])}
                                      : 12 + uint64_t{load_bytes<uint32_t>(&bytes[8])};
  if (start > bytes.size()) check_length(bytes.size(), start, "its header alone");
  const std::string_view header = bytes.substr(0, start);

  const auto [height, width, channels] = npy_shape(header);
  check_size(width, height);
  const TexelFormat format = npy_format(npy_entry(header, "descr", '\'', '\''), stated);
  const uint64_t size = size_of(format);
  check_length(bytes.size(), start + width * height * channels * size,
               fmt::format("{}x{} texels of {} bytes", width, height, channels * size));
  const uint64_t channel = channel_index(stated, channels);
  if (npy_entry(header, "fortran_order", ':', ',').starts_with("True")) {
    return unpack(bytes.substr(start + channel * width * height * size),
                  {width, height, format, height * size, size});
  }
  return unpack(bytes.substr(start + channel * size),
                {width, height, format, channels * size, width * channels * size});
}

std::string write_npy(const DepthImage& image) {
  const bool is_short = size_of(image.format) == 2;
  const char* const type = is_short ? (image.format == TexelFormat::d16 ? "<u2" : "<f2") : "<f4";
  // The data must start at a multiple of 64 bytes.
  constexpr size_t kStart = 128;
  std::string bytes =
      fmt::format("{}....{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", kNpyMagic,
                  type, image.height, image.width);
  bytes.resize(kStart, ' ');
  bytes.back() = '\n';
  store_bytes<uint16_t>(1, &bytes[6]);
  store_bytes<uint16_t>(kStart - 10, &bytes[8]);
  return bytes + pack(image, is_short ? image.format : TexelFormat::r32f);
}

}  // namespace cull::containers
