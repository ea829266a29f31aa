// Whether a device can run a shader. Each check throws InputError, with Vulkan's name for what is
// missing.
#pragma once

#include "libcull/shaders/reflect.h"

namespace cull::vulkan {
class Device;
}

namespace cull::shaders {

/// Drivers may do anything with SPIR-V that is not valid.
void check_spirv(const vulkan::Device& device, const Spirv& spirv);
void check_interface(const vulkan::Device& device, const Interface& interface);
void check_limit(const vulkan::Device& device, std::string_view name, uint64_t needed,
                 uint64_t most);

}  // namespace cull::shaders
