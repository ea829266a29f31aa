#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

#include "libcull/scene/error.h"
#include "libcull/shaders/gpu_objects.h"
#include "libcull/shaders/requirements.h"

namespace cull::shaders {

struct Gpu::State {
  /// A block of the run in hand, on the device and on its way there and back.
  struct Slot {
    vulkan::Buffer on_device;
    vulkan::Buffer staging;
    Bytes* block = nullptr;
    size_t bytes = 0;
    bool is_written = false;
  };

  explicit State(const VulkanOptions& options)
      : device(options),
        pool(device.handle().createCommandPool({.queueFamilyIndex = device.queue_family()})),
        commands(std::move(device.handle().allocateCommandBuffers(
            {.commandPool = *pool, .commandBufferCount = 1})[0])),
        done(device.handle().createFence({})) {}

  /// Whatever is recorded next sees all that came before, and so does the host.
  void wait_for_writes(const Image* discarded = nullptr) const {
    using Access = vk::AccessFlagBits;
    using Stage = vk::PipelineStageFlagBits;
    const vk::MemoryBarrier all{.srcAccessMask = Access::eMemoryWrite,
                                .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite};
    std::vector<vk::ImageMemoryBarrier> images;
    if (discarded != nullptr) {
      images.push_back({.srcAccessMask = all.srcAccessMask,
                        .dstAccessMask = all.dstAccessMask,
                        .newLayout = vk::ImageLayout::eGeneral,
                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .image = *discarded->handle,
                        .subresourceRange = discarded->range});
    }
    commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, all, {},
                             images);
  }

  void send(const Image& image) const {
    wait_for_writes(&image);
    commands.copyBufferToImage(*image.staging.handle, *image.handle, vk::ImageLayout::eGeneral,
                               image.levels);
  }

  Slot& slot_for(Bytes& block) {
    const auto end = slots.begin() + used_slots;
    if (const auto sent = std::ranges::find(slots.begin(), end, &block, &Slot::block);
        sent != end) {
      return *sent;
    }
    if (end == slots.end()) slots.emplace_back();
    Slot& slot = slots[used_slots++];
    slot.block = &block;
    slot.bytes = std::max<size_t>(block.size(), 4);
    slot.is_written = false;
    device.check_storage(slot.bytes, "a buffer of the shader");
    if (slot.staging.bytes < slot.bytes) {
      using Usage = vk::BufferUsageFlagBits;
      slot.on_device = device.make_buffer(slot.bytes, vulkan::Memory::device,
                                          Usage::eStorageBuffer | Usage::eUniformBuffer);
      slot.staging = device.make_buffer(slot.bytes, vulkan::Memory::host, {});
    }
    std::ranges::copy(block, slot.staging.mapped);
    commands.copyBuffer(*slot.staging.handle, *slot.on_device.handle, {{0, 0, slot.bytes}});
    return slot;
  }

  void bind(const Dispatch& dispatch, size_t index, const Image& source, const Image* target) {
    const Resource& resource = dispatch.program->interface.resources[index];
    const Pipeline& pipeline = *dispatch.program->pipeline;
    if (resource.kind == ResourceKind::push_constants) {
      Bytes words = *dispatch.blocks[index];
      words.resize(round_up(resource.layout.fixed_bytes, size_t{4}));
      commands.pushConstants<std::byte>(*pipeline.layout, vk::ShaderStageFlagBits::eCompute, 0,
                                        words);
      return;
    }
    vk::DescriptorBufferInfo buffer;
    vk::DescriptorImageInfo image{.imageLayout = vk::ImageLayout::eGeneral};
    if (is_block(resource.kind)) {
      Slot& slot = slot_for(*dispatch.blocks[index]);
      slot.is_written = slot.is_written || resource.is_written;
      buffer = vk::DescriptorBufferInfo{*slot.on_device.handle, 0, slot.bytes};
    } else {
      const Sampler kind = dispatch.program->samplers[index];
      if (!samplers.contains(kind)) samplers.emplace(kind, make_sampler(device, kind));
      image.sampler = *samplers.at(kind);
      image.imageView = *(resource.kind == ResourceKind::storage_image ? *target : source).view;
    }
    device.handle().updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = *pipeline.sets[resource.set],
                               .dstBinding = resource.binding,
                               .descriptorCount = 1,
                               .descriptorType = descriptor_type(resource.kind),
                               .pImageInfo = &image,
                               .pBufferInfo = &buffer},
        {});
  }

  void record(const Dispatch& dispatch, const Image& source, const Image* target) {
    const Pipeline& pipeline = *dispatch.program->pipeline;
    for (int axis = 0; axis < 3; ++axis) {
      check_limit(device, "maxComputeWorkGroupCount", dispatch.groups[axis],
                  device.properties().limits.maxComputeWorkGroupCount[axis]);
    }
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline.handle);
    for (size_t i = 0; i < dispatch.blocks.size(); ++i) bind(dispatch, i, source, target);
    for (uint32_t set = 0; set < pipeline.sets.size(); ++set) {
      commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *pipeline.layout, set,
                                  *pipeline.sets[set], {});
    }
    wait_for_writes();
    commands.dispatch(dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
  }

  /// Returns whether it ended. A driver may itself give up on a shader, and lose the device.
  bool submit_and_wait(double seconds) const {
    commands.end();
    device.handle().resetFences(*done);
    try {
      device.queue().submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands},
                            *done);
      return device.handle().waitForFences(*done, VK_TRUE, static_cast<uint64_t>(seconds * 1e9)) ==
             vk::Result::eSuccess;
    } catch (const vk::DeviceLostError&) {
      return false;
    }
  }

  vulkan::Device device;
  vk::raii::CommandPool pool;
  vk::raii::CommandBuffer commands;
  vk::raii::Fence done;
  std::map<Sampler, vk::raii::Sampler> samplers;
  std::vector<Slot> slots;
  ptrdiff_t used_slots = 0;
  std::mutex turn;
  std::atomic<bool> is_hung = false;
  std::vector<std::shared_ptr<void>> in_use;  ///< What a shader that hangs still touches.
};

Gpu::Gpu(const VulkanOptions& options) : state_(new State(options)) {}

Gpu& Gpu::open(const VulkanOptions& options) {
  static std::mutex turn;
  static auto& opened = *new std::vector<Gpu*>();
  const std::lock_guard lock(turn);
  for (Gpu* gpu : opened) {
    const VulkanOptions& known = gpu->state_->device.options();
    if (!gpu->state_->is_hung && known.device == options.device &&
        !known.on_validation_message == !options.on_validation_message) {
      return *gpu;
    }
  }
  VulkanOptions full = options;
  full.every_feature = true;
  return *opened.emplace_back(new Gpu(full));
}

std::string Gpu::name() const {
  return state_->device.name();
}

Program Gpu::load(const Spirv& spirv, const std::string& entry, const Constants& constants) {
  check_spirv(state_->device, spirv);
  Program program{reflect(spirv, entry, constants)};
  check_interface(state_->device, program.interface);
  program.samplers.resize(program.interface.resources.size());
  program.pipeline = std::make_shared<Pipeline>(state_->device, spirv, program.interface);
  return program;
}

void Gpu::shape(Texture& texture, Size size, int level_count) {
  if (texture.size_ == size && texture.level_count() == level_count) return;
  texture = {};
  texture.image_ = std::make_shared<Image>(state_->device, size, level_count);
  texture.size_ = size;
  for (const vk::BufferImageCopy& level : texture.image_->levels) {
    texture.levels_.push_back(
        reinterpret_cast<float*>(texture.image_->staging.mapped + level.bufferOffset));
  }
}

void Gpu::run(std::span<const Dispatch> dispatches, Texture& source, Texture* target,
              double seconds) {
  State& state = *state_;
  const std::lock_guard lock(state.turn);
  if (state.is_hung) throw InputError("an earlier shader still runs on {}", name());
  state.pool.reset();
  state.commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  state.used_slots = 0;
  const Image* written = target != nullptr ? target->image_.get() : nullptr;
  if (source.is_edited_) state.send(*source.image_);
  if (written != nullptr) state.send(*written);
  for (const Dispatch& dispatch : dispatches) state.record(dispatch, *source.image_, written);

  const std::span slots(state.slots.data(), state.used_slots);
  state.wait_for_writes();
  for (const State::Slot& slot : slots) {
    if (!slot.is_written) continue;
    state.commands.copyBuffer(*slot.on_device.handle, *slot.staging.handle, {{0, 0, slot.bytes}});
  }
  if (written != nullptr) {
    state.commands.copyImageToBuffer(*written->handle, vk::ImageLayout::eGeneral,
                                     *written->staging.handle, written->levels);
  }
  state.wait_for_writes();

  if (!state.submit_and_wait(seconds)) {
    state.is_hung = true;
    state.in_use = {source.image_, target != nullptr ? target->image_ : nullptr};
    for (const Dispatch& dispatch : dispatches) state.in_use.push_back(dispatch.program->pipeline);
    throw InputError("it timed out: it had not ended on {} after shader.timeout={} seconds", name(),
                     seconds);
  }
  source.is_edited_ = false;
  if (target != nullptr) target->is_edited_ = false;
  for (const State::Slot& slot : slots) {
    if (slot.is_written) std::copy_n(slot.staging.mapped, slot.block->size(), slot.block->begin());
  }
}

}  // namespace cull::shaders
