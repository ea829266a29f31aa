// The Vulkan objects behind gpu.h.
#pragma once

#include "libcull/backend/vulkan/vulkan_device.h"
#include "libcull/shaders/gpu.h"

namespace cull::shaders {

struct Pipeline {
  Pipeline(const vulkan::Device& device, const Spirv& spirv, const Interface& interface);

  std::vector<vk::raii::DescriptorSetLayout> set_layouts;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline handle = nullptr;
  vk::raii::DescriptorPool pool = nullptr;
  std::vector<vk::raii::DescriptorSet> sets;
};

/// Always in the general layout, with a copy of every level in `staging`.
struct Image {
  Image(const vulkan::Device& device, Size size, int level_count);

  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Image handle = nullptr;
  vk::raii::ImageView view = nullptr;
  vk::ImageSubresourceRange range;
  vulkan::Buffer staging;
  std::vector<vk::BufferImageCopy> levels;
};

vk::DescriptorType descriptor_type(ResourceKind kind);
/// Throws InputError if the device has no min and max filters.
vk::raii::Sampler make_sampler(const vulkan::Device& device, Sampler sampler);

}  // namespace cull::shaders
