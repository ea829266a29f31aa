#pragma once

#include <map>

#include "libcull/backend/vulkan/dispatch.h"
#include "libcull/backend/vulkan/vulkan_device.h"

namespace cull::vulkan {

/// Compute pipelines, made on first use. All have one layout: kBindings storage buffers.
class Pipelines {
 public:
  explicit Pipelines(const Device& device);

  [[nodiscard]] vk::DescriptorSetLayout set_layout() const { return *set_layout_; }
  [[nodiscard]] vk::PipelineLayout layout() const { return *layout_; }
  vk::Pipeline of(const Dispatch& dispatch);

 private:
  const Device* device_;
  vk::raii::DescriptorSetLayout set_layout_ = nullptr;
  vk::raii::PipelineLayout layout_ = nullptr;
  std::map<std::pair<const uint32_t*, Specialization>, vk::raii::Pipeline> pipelines_;
};

}  // namespace cull::vulkan
