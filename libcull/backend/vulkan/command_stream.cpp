#include "libcull/backend/vulkan/command_stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "libcull/scene/error.h"

namespace cull::vulkan {
namespace {

constexpr auto kStorage = vk::DescriptorType::eStorageBuffer;
constexpr auto kCompute = vk::ShaderStageFlagBits::eCompute;
using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;

vk::raii::DescriptorSetLayout make_set_layout(const Device& device, uint32_t count) {
  if (device.properties().limits.maxPerStageDescriptorStorageBuffers < count) {
    throw SystemError("{} allows a shader fewer than the {} storage buffers needed", device.name(),
                      count);
  }
  std::vector<vk::DescriptorSetLayoutBinding> bindings(count);
  for (uint32_t i = 0; i < count; ++i) bindings[i] = {i, kStorage, 1, kCompute};
  return device.handle().createDescriptorSetLayout(
      {.bindingCount = count, .pBindings = bindings.data()});
}

vk::raii::PipelineLayout make_pipeline_layout(const Device& device, vk::DescriptorSetLayout set) {
  const vk::PushConstantRange range{kCompute, 0, sizeof(Dispatch::push_constants)};
  return device.handle().createPipelineLayout({.setLayoutCount = 1,
                                               .pSetLayouts = &set,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &range});
}

vk::raii::DescriptorPool make_descriptor_pool(const Device& device, uint32_t sets,
                                              uint32_t bindings) {
  const vk::DescriptorPoolSize size{kStorage, sets * bindings};
  return device.handle().createDescriptorPool(
      {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
       .maxSets = sets,
       .poolSizeCount = 1,
       .pPoolSizes = &size});
}

void wait_for_writes(const vk::raii::CommandBuffer& commands, vk::PipelineStageFlags next_stages,
                     vk::AccessFlags next_access) {
  commands.pipelineBarrier(
      Stage::eComputeShader | Stage::eTransfer, next_stages, {},
      vk::MemoryBarrier{.srcAccessMask = Access::eShaderWrite | Access::eTransferWrite,
                        .dstAccessMask = next_access},
      {}, {});
}

}  // namespace

CommandStream::CommandStream(const Device& device)
    : device_(&device),
      command_pool_(device.handle().createCommandPool({.queueFamilyIndex = device.queue_family()})),
      commands_(std::move(device.handle().allocateCommandBuffers(
          {.commandPool = *command_pool_, .commandBufferCount = 1})[0])),
      done_(device.handle().createFence({})),
      set_layout_(make_set_layout(device, kBindings)),
      pipeline_layout_(make_pipeline_layout(device, *set_layout_)),
      descriptor_pool_(make_descriptor_pool(device, kSetsAFlush, kBindings)),
      placeholder_(device.make_buffer(0, Memory::device)) {}

const vk::raii::CommandBuffer& CommandStream::next_command() {
  if (!is_recording_) commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  is_recording_ = true;
  wait_for_writes(
      commands_, Stage::eComputeShader | Stage::eTransfer,
      Access::eShaderRead | Access::eShaderWrite | Access::eTransferRead | Access::eTransferWrite);
  return commands_;
}

void CommandStream::flush() {
  if (!is_recording_) return;
  is_recording_ = false;
  wait_for_writes(commands_, Stage::eHost, Access::eHostRead);
  commands_.end();
  device_->queue().submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands_},
                          *done_);
  if (device_->handle().waitForFences(*done_, VK_TRUE, UINT64_MAX) != vk::Result::eSuccess) {
    throw SystemError("{} did not finish its work", device_->name());
  }
  device_->handle().resetFences(*done_);
  command_pool_.reset();
  staged_bytes_ = 0;
  used_sets_ = 0;
}

size_t CommandStream::stage(size_t bytes) {
  if (staged_bytes_ + bytes > staging_.bytes) {
    const size_t wanted = staged_bytes_ + bytes;
    flush();
    constexpr size_t kGenerous = size_t{64} << 20;
    const size_t size = std::max(bytes, std::min(2 * wanted, kGenerous));
    if (size > staging_.bytes) staging_ = device_->make_buffer(size, Memory::host);
  }
  return std::exchange(staged_bytes_, staged_bytes_ + bytes);
}

void CommandStream::reserve(Buffer& buffer, size_t bytes, std::string_view what) {
  if (buffer.bytes >= bytes && buffer.bytes > 0) return;
  device_->check_storage(bytes, what);
  if (buffer.bytes > 0) flush();  // Recorded commands may still use the old one.
  buffer = device_->make_buffer(bytes, Memory::device);
  zero(buffer, buffer.bytes);
}

void CommandStream::upload(const Buffer& buffer, std::span<const std::byte> data, size_t offset) {
  if (data.empty()) return;
  const size_t staged = stage(data.size());
  std::memcpy(staging_.mapped + staged, data.data(), data.size());
  next_command().copyBuffer(*staging_.handle, *buffer.handle,
                            vk::BufferCopy{staged, offset, data.size()});
}

void CommandStream::download(const Buffer& buffer, std::span<std::byte> data, size_t offset) {
  if (data.empty()) return;
  const size_t staged = stage(data.size());
  next_command().copyBuffer(*buffer.handle, *staging_.handle,
                            vk::BufferCopy{offset, staged, data.size()});
  flush();
  std::memcpy(data.data(), staging_.mapped + staged, data.size());
}

void CommandStream::zero(const Buffer& buffer, size_t bytes) {
  next_command().fillBuffer(*buffer.handle, 0, bytes, 0);
}

const vk::raii::Pipeline& CommandStream::pipeline_for(const Dispatch& dispatch) {
  const std::pair key{dispatch.shader, dispatch.specialization};
  if (const auto found = pipelines_.find(key); found != pipelines_.end()) return found->second;

  const std::span<const uint32_t> code = spirv_of(dispatch.shader);
  const vk::raii::ShaderModule module =
      device_->handle().createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()});
  static constexpr std::array<vk::SpecializationMapEntry, 3> kEntries{
      {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}}};
  const vk::SpecializationInfo specialization{kEntries.size(), kEntries.data(),
                                              sizeof dispatch.specialization,
                                              dispatch.specialization.data()};
  const vk::ComputePipelineCreateInfo pipeline{.stage = {.stage = kCompute,
                                                         .module = *module,
                                                         .pName = "main",
                                                         .pSpecializationInfo = &specialization},
                                               .layout = *pipeline_layout_};
  return pipelines_.emplace(key, device_->handle().createComputePipeline(nullptr, pipeline))
      .first->second;
}

vk::DescriptorSet CommandStream::describe(const std::vector<const Buffer*>& buffers) {
  if (used_sets_ == kSetsAFlush) flush();
  if (used_sets_ == sets_.size()) {
    sets_.push_back(
        std::move(device_->handle().allocateDescriptorSets({.descriptorPool = *descriptor_pool_,
                                                            .descriptorSetCount = 1,
                                                            .pSetLayouts = &*set_layout_})[0]));
  }
  const vk::DescriptorSet set = *sets_[used_sets_++];
  // Every binding is written, because lavapipe crashes on a set with gaps.
  std::array<vk::DescriptorBufferInfo, kBindings> infos;
  std::array<vk::WriteDescriptorSet, kBindings> writes;
  for (uint32_t i = 0; i < kBindings; ++i) {
    const Buffer* buffer = i < buffers.size() && buffers[i] != nullptr ? buffers[i] : &placeholder_;
    infos[i] = vk::DescriptorBufferInfo{*buffer->handle, 0, VK_WHOLE_SIZE};
    writes[i] = vk::WriteDescriptorSet{.dstSet = set,
                                       .dstBinding = i,
                                       .descriptorCount = 1,
                                       .descriptorType = kStorage,
                                       .pBufferInfo = &infos[i]};
  }
  device_->handle().updateDescriptorSets(writes, {});
  return set;
}

void CommandStream::dispatch(const Dispatch& dispatch) {
  const vk::DescriptorSet set = describe(dispatch.buffers);
  const vk::raii::CommandBuffer& commands = next_command();
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline_for(dispatch));
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *pipeline_layout_, 0, set, {});
  commands.pushConstants<int32_t>(*pipeline_layout_, kCompute, 0, dispatch.push_constants);
  commands.dispatch(dispatch.groups[0], dispatch.groups[1], 1);
}

}  // namespace cull::vulkan
