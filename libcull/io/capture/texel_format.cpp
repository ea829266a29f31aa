#include "libcull/io/capture/texel_format.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "libcull/io/capture/bytes.h"

namespace cull {
namespace {

float from_unorm(uint32_t steps, uint32_t most) {
  return static_cast<float>(static_cast<double>(steps) / most);
}

uint32_t to_unorm(float value, uint32_t most) {
  return std::lround(std::clamp<double>(value, 0, 1) * most);
}

}  // namespace

size_t size_of(TexelFormat format) {
  constexpr size_t kSizes[] = {2, 4, 4, 4, 8, 2, 4, 8};
  return kSizes[static_cast<size_t>(format)];
}

float read_texel(TexelFormat format, const char* bytes) {
  switch (format) {
    case TexelFormat::d16:
      return from_unorm(load_bytes<uint16_t>(bytes), kMostOf16Bits);
    case TexelFormat::d24s8:
      return from_unorm(load_bytes<uint32_t>(bytes) & kMostOf24Bits, kMostOf24Bits);
    case TexelFormat::d24s8_gl:
      return from_unorm(load_bytes<uint32_t>(bytes) >> 8, kMostOf24Bits);
    case TexelFormat::r16f:
      return Eigen::numext::bit_cast<Eigen::half>(load_bytes<uint16_t>(bytes));
    case TexelFormat::r64f:
      return static_cast<float>(load_bytes<double>(bytes));
    default:
      return load_bytes<float>(bytes);
  }
}

void write_texel(TexelFormat format, float value, char* bytes) {
  switch (format) {
    case TexelFormat::d16:
      return store_bytes<uint16_t>(to_unorm(value, kMostOf16Bits), bytes);
    case TexelFormat::d24s8:
      return store_bytes(to_unorm(value, kMostOf24Bits), bytes);
    case TexelFormat::d24s8_gl:
      return store_bytes(to_unorm(value, kMostOf24Bits) << 8, bytes);
    case TexelFormat::r16f:
      return store_bytes(Eigen::numext::bit_cast<uint16_t>(Eigen::half(value)), bytes);
    case TexelFormat::r64f:
      return store_bytes<double>(value, bytes);
    default:
      return store_bytes(value, bytes);
  }
}

}  // namespace cull
