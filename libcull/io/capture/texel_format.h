#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cull {

/// How a texel of depth is stored, little-endian. `d24s8` has its depth in the low 24 bits, as
/// Direct3D and Vulkan copy it, and `d24s8_gl` in the high ones. `d32s8` takes 8 bytes.
enum class TexelFormat : uint8_t { d16, d24s8, d24s8_gl, d32, d32s8, r16f, r32f, r64f };

inline constexpr std::array<std::string_view, 8> kTexelFormatNames{
    "d16", "d24s8", "d24s8-gl", "d32", "d32s8", "r16f", "r32f", "r64f"};

inline std::string_view name_of(TexelFormat format) {
  return kTexelFormatNames[static_cast<size_t>(format)];
}

size_t size_of(TexelFormat format);
/// Whether it holds any float exactly.
bool holds_floats(TexelFormat format);

float read_texel(TexelFormat format, const char* bytes);
/// Rounds to the nearest value that the format has.
void write_texel(TexelFormat format, float value, char* bytes);

/// The gap to the next value that the format has; 0 where it holds floats.
double step_at(TexelFormat format, float value);

}  // namespace cull
