#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#define VULKAN_HPP_NO_SMART_HANDLE
#define VK_NO_PROTOTYPES
#include <string>
#include <vulkan/vulkan_raii.hpp>

#include "libcull/backend/backend.h"

namespace cull::vulkan {

struct Buffer {
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer handle = nullptr;
  size_t bytes = 0;
  std::byte* mapped = nullptr;  ///< Null unless it is in host memory.
};

enum class Memory : uint8_t { device, host };

/// The structs of a version that the device lacks are all false.
struct Features {
  vk::PhysicalDeviceFeatures core;
  vk::PhysicalDeviceVulkan11Features v11;  ///< Vulkan 1.2 brought this struct.
  vk::PhysicalDeviceVulkan12Features v12;
  vk::PhysicalDeviceVulkan13Features v13;
};

/// A GPU and one of its queues. The loader is opened here, so nothing else needs it installed.
class Device {
 public:
  explicit Device(VulkanOptions options, vk::QueueFlags queue_needs = vk::QueueFlagBits::eCompute);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] const vk::raii::Device& handle() const { return device_; }
  [[nodiscard]] const vk::raii::Queue& queue() const { return queue_; }
  [[nodiscard]] uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] const vk::PhysicalDeviceProperties& properties() const { return properties_; }
  [[nodiscard]] const vk::raii::PhysicalDevice& physical() const { return physical_; }
  /// Those that are enabled.
  [[nodiscard]] const Features& features() const { return features_; }
  /// The version in use: the device's, up to 1.3.
  [[nodiscard]] uint32_t api_version() const;
  [[nodiscard]] const VulkanOptions& options() const { return options_; }
  [[nodiscard]] std::string name() const { return properties_.deviceName.data(); }

  [[nodiscard]] vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& needs,
                                                Memory memory) const;
  [[nodiscard]] Buffer make_buffer(
      size_t bytes, Memory memory,
      vk::BufferUsageFlags usage = vk::BufferUsageFlagBits::eStorageBuffer) const;
  /// Throws InputError if a shader could not address so large a buffer.
  void check_storage(size_t bytes, std::string_view what) const;

 private:
  void open_instance();
  void choose_physical_device(vk::QueueFlags queue_needs);
  vk::PhysicalDeviceFeatures2 chain_features();
  void choose_features();

  VulkanOptions options_;
  std::optional<vk::raii::Context> context_;
  vk::raii::Instance instance_ = nullptr;
  vk::raii::DebugUtilsMessengerEXT messenger_ = nullptr;
  vk::raii::PhysicalDevice physical_ = nullptr;
  vk::PhysicalDeviceProperties properties_;
  Features features_;
  uint32_t queue_family_ = 0;
  vk::raii::Device device_ = nullptr;
  vk::raii::Queue queue_ = nullptr;
};

}  // namespace cull::vulkan
