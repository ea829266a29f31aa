#pragma once

#include <cstdint>
#include <span>

namespace cull::vulkan {

enum class Shader : uint8_t { reduce, halve, test, gather, set_up, fill, resolve, census, clip };

std::span<const uint32_t> spirv_of(Shader shader);

}  // namespace cull::vulkan
