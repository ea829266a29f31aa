#pragma once

#include "libcull/backend/vulkan/device_pyramid.h"
#include "libcull/backend/vulkan/device_set.h"

namespace cull::vulkan {

/// A TestPass with its handles looked up. What is not given is null.
struct DeviceTest {
  const kernels::TestParams& params;
  uint32_t item_count;  ///< Above 0.
  Slice bounds;
  const DevicePyramid* pyramid;
  const DeviceSet* only;
  const DeviceSet* except;
  const DeviceSet& verdicts;
  Slice counts;
};

/// Stages the parameters, and returns what runs the test.
Dispatch test_dispatch(CommandStream& stream, const DeviceTest& test);

/// As many workgroups, or a few more, in rows that every device allows.
std::array<uint32_t, 2> rows_of_groups(size_t groups);

}  // namespace cull::vulkan
