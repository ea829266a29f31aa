#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "libcull/backend/backend.h"

namespace cull::testing {

/// With the validation layer on, so that misuse of Vulkan fails the test. CULLCHECK_TEST_GPU names
/// another device than lavapipe, and leaves the layer off.
inline std::unique_ptr<Backend> checked_vulkan_backend() {
  if (const char* gpu = std::getenv("CULLCHECK_TEST_GPU"))
    return make_vulkan_backend({.device = gpu});
  return make_vulkan_backend(
      {"llvmpipe", [](const std::string& message) { ADD_FAILURE() << message; }});
}

}  // namespace cull::testing
