#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "libcull/backend/backend.h"

namespace cull::testing {

/// With the validation layer on, so that misuse of Vulkan fails the test. CULLCHECK_TEST_GPU names
/// another device than lavapipe, and leaves the layer off.
inline std::unique_ptr<Backend> checked_vulkan_backend(VulkanOptions options = {}) {
  const char* gpu = std::getenv("CULLCHECK_TEST_GPU");
  options.device = gpu != nullptr ? gpu : "llvmpipe";
  if (gpu == nullptr) {
    options.on_validation_message = [](const std::string& message) { ADD_FAILURE() << message; };
  }
  return make_vulkan_backend(options);
}

}  // namespace cull::testing
