#pragma once

#include <vector>

#include "libcull/backend/vulkan/slice.h"
#include "libcull/backend/vulkan/vulkan_device.h"

namespace cull::vulkan {

/// Hands out memory from buffers that it uses again once no slice of them is left. A pass that
/// writes to a fresh slice disturbs nothing that an earlier frame still has to read.
class Arena {
 public:
  Arena(std::shared_ptr<const Device> device, Memory memory)
      : device_(std::move(device)), memory_(memory) {}

  /// It holds whatever was there before.
  Slice take(size_t bytes);

 private:
  std::shared_ptr<const Buffer> idle_buffer(size_t bytes);

  std::shared_ptr<const Device> device_;
  Memory memory_;
  std::vector<std::shared_ptr<const Buffer>> buffers_;
  Slice rest_;  ///< Of the buffer that small slices share.
};

}  // namespace cull::vulkan
