#pragma once

#include <span>

#include "libcull/backend/vulkan/vulkan_device.h"

namespace cull::peers {

/// Command buffers for a device's queue. It must outlive them.
class Commands {
 public:
  explicit Commands(const vulkan::Device& device)
      : device_(&device),
        pool_(device.handle().createCommandPool({.queueFamilyIndex = device.queue_family()})) {}

  template <class Record>
  [[nodiscard]] vk::raii::CommandBuffer record(const Record& record_into) const {
    vk::raii::CommandBuffer commands = std::move(device_->handle().allocateCommandBuffers(
        {.commandPool = *pool_, .commandBufferCount = 1})[0]);
    commands.begin({});
    record_into(commands);
    commands.end();
    return commands;
  }

  void run_and_wait(const vk::raii::CommandBuffer& commands) const {
    device_->queue().submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands});
    device_->queue().waitIdle();
  }

 private:
  const vulkan::Device* device_;
  vk::raii::CommandPool pool_;
};

inline vk::raii::ShaderModule make_shader(const vulkan::Device& device,
                                          std::span<const uint32_t> spirv) {
  return device.handle().createShaderModule(
      {.codeSize = spirv.size_bytes(), .pCode = spirv.data()});
}

}  // namespace cull::peers
