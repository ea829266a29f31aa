#include <gmock/gmock.h>

#include "libcull/backend/vulkan/device_failure.h"

namespace cull::vulkan {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(DeviceFailure, OfMemorySaysWhatToDo) {
  const Device device({});
  EXPECT_THAT([&] { return device.make_buffer(size_t{1} << 48, Memory::device); },
              ThrowsMessage<SystemError>(HasSubstr("ran out of memory. Try a smaller size")));
}

TEST(DeviceFailure, OfALostDeviceNamesIt) {
  const Device device({});
  EXPECT_THAT(
      [&] { reporting_failure(device, [] { throw vk::DeviceLostError("waitForFences"); }); },
      ThrowsMessage<SystemError>(HasSubstr(device.name() + " was lost")));
}

}  // namespace
}  // namespace cull::vulkan
