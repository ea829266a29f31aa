#include "libcull/report/pictures/png.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cstdlib>
#include <fstream>
#include <new>
#include <sstream>

namespace cull::pictures {
namespace {

/// Several times as quick as stb's own deflate, and smaller.
unsigned char* deflate_quickly(const unsigned char* bytes, int count, int* packed_count,
                               int /*quality*/) {
  uLongf size = compressBound(count);
  auto* packed = static_cast<unsigned char*>(std::malloc(size));
  if (packed == nullptr || compress2(packed, &size, bytes, count, Z_BEST_SPEED) != Z_OK) {
    std::free(packed);
    return nullptr;
  }
  *packed_count = static_cast<int>(size);
  return packed;
}

}  // namespace
}  // namespace cull::pictures

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS cull::pictures::deflate_quickly
#define STBIW_CRC32(bytes, count) crc32(0, bytes, count)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>
#pragma GCC diagnostic pop

namespace cull::pictures {
namespace {

constexpr size_t kHeaderBytes = 33;  // The signature and the IHDR chunk.
constexpr size_t kChecksumDigits = 8;

uint32_t checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string big_endian(uint32_t word) {
  return {static_cast<char>(word >> 24), static_cast<char>(word >> 16),
          static_cast<char>(word >> 8), static_cast<char>(word)};
}

void append_encoded(void* file, void* bytes, int count) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
}

std::string stamp_chunk(std::string_view file_name, uint32_t checksum) {
  const std::string chunk =
      fmt::format("tEXtSoftware{}cullcheck run {} {:08x}", '\0', file_name, checksum);
  return big_endian(chunk.size() - 4) + chunk + big_endian(checksum_of(chunk));
}

}  // namespace

std::string encode_png(const Image& image) {
  // Left to itself, stb tries all five filters on every row. 2 is "up".
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;
  std::string png;
  if (stbi_write_png_to_func(append_encoded, &png, image.width(), image.height(), sizeof(Colour),
                             &image.at(0, 0), 0) == 0) {
    throw std::bad_alloc();
  }
  return png;
}

std::string encode_jpeg(const Image& image, int quality) {
  std::string jpeg;
  stbi_write_jpg_to_func(append_encoded, &jpeg, image.width(), image.height(), sizeof(Colour),
                         &image.at(0, 0), quality);
  return jpeg;
}

std::string stamped(std::string_view png, std::string_view file_name) {
  return std::string(png).insert(kHeaderBytes, stamp_chunk(file_name, checksum_of(png)));
}

bool has_intact_stamp(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path, unreadable))) {
    return false;
  }
  const std::string name = path.filename().string();
  const std::string blank = stamp_chunk(name, 0);
  const size_t fixed = blank.size() - kChecksumDigits - 4;
  std::ifstream file(path, std::ios::binary);
  std::string start(kHeaderBytes + blank.size(), '\0');
  if (!file.read(start.data(), std::ssize(start)) ||
      start.compare(kHeaderBytes, fixed, blank, 0, fixed) != 0) {
    return false;
  }
  std::ostringstream png;
  png << start.substr(0, kHeaderBytes) << file.rdbuf();
  return start.substr(kHeaderBytes) == stamp_chunk(name, checksum_of(png.str()));
}

}  // namespace cull::pictures
