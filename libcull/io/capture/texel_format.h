#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cull {

/// How a texel of depth is stored, little-endian. `d24s8` has its depth in the low 24 bits, as
/// Direct3D and Vulkan copy it, and `d24s8_gl` in the high ones. `d32s8` takes 8 bytes.
enum class TexelFormat : uint8_t { d16, d24s8, d24s8_gl, d32, d32s8, r16f, r32f, r64f };

inline constexpr std::array<std::string_view, 8> kTexelFormatNames{
    "d16", "d24s8", "d24s8-gl", "d32", "d32s8", "r16f", "r32f", "r64f"};

inline constexpr uint32_t kMostOf16Bits = 0xFFFF;
inline constexpr uint32_t kMostOf24Bits = 0xFFFFFF;

inline std::string_view name_of(TexelFormat format) {
  return kTexelFormatNames[static_cast<size_t>(format)];
}

size_t size_of(TexelFormat format);
/// Whether it holds any float exactly.
inline bool holds_floats(TexelFormat format) {
  return format >= TexelFormat::d32 && format != TexelFormat::r16f;
}

float read_texel(TexelFormat format, const char* bytes);
/// Rounds to the nearest value that the format has.
void write_texel(TexelFormat format, float value, char* bytes);

/// The gap to the next value that the format has; 0 where it holds floats.
inline double step_at(TexelFormat format, float value) {
  if (holds_floats(format)) return 0;
  if (format == TexelFormat::d16) return 1.0 / kMostOf16Bits;
  if (format != TexelFormat::r16f) return 1.0 / kMostOf24Bits;
  // A half has 10 fraction bits, and below 2^-14 a fixed exponent.
  const auto power = std::bit_cast<float>(std::bit_cast<uint32_t>(value) & 0x7F800000);
  return std::clamp(power, 0x1p-14F, 0x1p15F) * 0x1p-10;
}

}  // namespace cull
