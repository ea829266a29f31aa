#include "libcull/backend/vulkan/pipelines.h"

#include "libcull/backend/vulkan/device_failure.h"

namespace cull::vulkan {

Pipelines::Pipelines(const Device& device) : device_(&device) {
  constexpr auto kCompute = vk::ShaderStageFlagBits::eCompute;
  if (device.properties().limits.maxPerStageDescriptorStorageBuffers < kBindings) {
    throw SystemError("{} allows a shader fewer than the {} storage buffers needed", device.name(),
                      kBindings);
  }
  std::array<vk::DescriptorSetLayoutBinding, kBindings> bindings;
  for (uint32_t i = 0; i < kBindings; ++i) {
    bindings[i] = {i, vk::DescriptorType::eStorageBuffer, 1, kCompute};
  }
  set_layout_ = device.handle().createDescriptorSetLayout(
      {.bindingCount = kBindings, .pBindings = bindings.data()});
  const vk::PushConstantRange range{kCompute, 0, sizeof(PushConstants)};
  layout_ = device.handle().createPipelineLayout({.setLayoutCount = 1,
                                                  .pSetLayouts = &*set_layout_,
                                                  .pushConstantRangeCount = 1,
                                                  .pPushConstantRanges = &range});
}

vk::Pipeline Pipelines::of(const Dispatch& dispatch) {
  const std::pair key{dispatch.spirv.data(), dispatch.specialization};
  if (const auto found = pipelines_.find(key); found != pipelines_.end()) return *found->second;

  std::array<vk::SpecializationMapEntry, std::tuple_size_v<Specialization>> entries;
  for (uint32_t i = 0; i < entries.size(); ++i)
    entries[i] = vk::SpecializationMapEntry{i, 4 * i, 4};
  const vk::SpecializationInfo specialization{entries.size(), entries.data(),
                                              sizeof dispatch.specialization,
                                              dispatch.specialization.data()};
  vk::raii::Pipeline pipeline = reporting_failure(*device_, [&] {
    const vk::raii::ShaderModule module = device_->handle().createShaderModule(
        {.codeSize = dispatch.spirv.size_bytes(), .pCode = dispatch.spirv.data()});
    return device_->handle().createComputePipeline(
        nullptr, {.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                            .module = *module,
                            .pName = "main",
                            .pSpecializationInfo = &specialization},
                  .layout = *layout_});
  });
  return *pipelines_.emplace(key, std::move(pipeline)).first->second;
}

}  // namespace cull::vulkan
