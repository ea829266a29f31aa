#pragma once

#include "libcull/backend/vulkan/vulkan_device.h"
#include "libcull/scene/error.h"

namespace cull::vulkan {

/// Returns `call()`. What Vulkan throws becomes a SystemError that says what the user can do.
template <class Call>
auto reporting_failure(const Device& device, const Call& call) {
  try {
    return call();
  } catch (const vk::DeviceLostError&) {
    throw SystemError(
        "{} was lost: its driver reset it, perhaps for taking too long. Try a smaller size, or the "
        "cpu backend",
        device.name());
  } catch (const vk::SystemError& error) {
    const auto result = static_cast<vk::Result>(error.code().value());
    if (result != vk::Result::eErrorOutOfDeviceMemory &&
        result != vk::Result::eErrorOutOfHostMemory) {
      throw SystemError("{} failed ({})", device.name(), error.what());
    }
    throw SystemError(
        "{} ran out of memory. Try a smaller size, fewer recipes in a run, or the cpu backend",
        device.name());
  }
}

}  // namespace cull::vulkan
