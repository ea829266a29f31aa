#include "libcull/backend/vulkan/submission.h"

#include <utility>

#include "libcull/scene/error.h"

namespace cull::vulkan {
namespace {

using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;
constexpr vk::CommandBufferBeginInfo kOnce{.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit};

constexpr vk::AccessFlags kShaderAccess = Access::eShaderRead | Access::eShaderWrite;

}  // namespace

Submission::Submission(const Device& device, Pipelines& pipelines)
    : device_(&device),
      pipelines_(&pipelines),
      timestamp_bits_(
          device.physical().getQueueFamilyProperties()[device.queue_family()].timestampValidBits),
      command_pool_(device.handle().createCommandPool({.queueFamilyIndex = device.queue_family()})),
      buffers_(device.handle().allocateCommandBuffers(
          {.commandPool = *command_pool_, .commandBufferCount = 2})),
      done_(device.handle().createFence({})),
      timestamps_(device.handle().createQueryPool(
          {.queryType = vk::QueryType::eTimestamp, .queryCount = kMostCommands + 3})) {
  const vk::DescriptorPoolSize size{vk::DescriptorType::eStorageBuffer, kMostCommands * kBindings};
  descriptor_pool_ = device.handle().createDescriptorPool(
      {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
       .maxSets = kMostCommands,
       .poolSizeCount = 1,
       .pPoolSizes = &size});
}

bool Submission::is_full() const {
  constexpr size_t kMostUploadedBytes = size_t{64} << 20;
  return command_count_ >= kMostCommands || uploaded_bytes_ >= kMostUploadedBytes;
}

void Submission::stamp(const vk::raii::CommandBuffer& commands, uint32_t query) const {
  if (timestamp_bits_ > 0) commands.writeTimestamp(Stage::eBottomOfPipe, *timestamps_, query);
}

void Submission::wait_for_writes(vk::PipelineStageFlags stages, vk::AccessFlags access) {
  // Naming no more than is needed makes a barrier several microseconds cheaper.
  const bool has_copied = std::exchange(has_copied_, false);
  buffers_[1].pipelineBarrier(
      Stage::eComputeShader | (has_copied ? Stage::eTransfer : Stage{}), stages, {},
      vk::MemoryBarrier{
          .srcAccessMask = Access::eShaderWrite | (has_copied ? Access::eTransferWrite : Access{}),
          .dstAccessMask = access},
      {}, {});
}

void Submission::begin_command(Kind kind, Order order, const TimeAccount& account) {
  const bool is_first = command_count_++ == 0;
  if (is_first) {
    buffers_[1].begin(kOnce);
    has_copied_ = true;
  }
  if (is_first || account != accounts_.back()) {
    accounts_.push_back(account);
    stamp(buffers_[1], accounts_.size());
  }
  if (order == Order::after || is_first) {
    if (kind == Kind::transfer) {
      wait_for_writes(Stage::eComputeShader | Stage::eTransfer,
                      kShaderAccess | Access::eTransferRead | Access::eTransferWrite);
    } else if (kind == Kind::indirect_dispatch) {
      wait_for_writes(Stage::eComputeShader | Stage::eDrawIndirect,
                      kShaderAccess | Access::eIndirectCommandRead);
    } else {
      wait_for_writes(Stage::eComputeShader, kShaderAccess);
    }
  }
  has_copied_ = has_copied_ || kind == Kind::transfer;
}

void Submission::upload(const Slice& from, const Slice& to, const TimeAccount& account) {
  uploads_.push_back({from, to, account});
  uploaded_bytes_ += from.bytes;
}

void Submission::copy(const Slice& from, const Slice& to, Order order, const TimeAccount& account) {
  begin_command(Kind::transfer, order, account);
  const Transfer transfer{from, to};
  record(buffers_[1], {&transfer, 1});
  in_use_.insert(in_use_.end(), {from, to});
}

void Submission::zero(const Slice& slice, const TimeAccount& account) {
  begin_command(Kind::transfer, Order::after, account);
  buffers_[1].fillBuffer(*slice.buffer->handle, slice.offset, slice.bytes, 0);
  in_use_.push_back(slice);
}

vk::DescriptorSet Submission::describe(std::span<const Slice> buffers) {
  if (used_sets_ == sets_.size()) {
    const vk::DescriptorSetLayout layout = pipelines_->set_layout();
    sets_.push_back(
        std::move(device_->handle().allocateDescriptorSets({.descriptorPool = *descriptor_pool_,
                                                            .descriptorSetCount = 1,
                                                            .pSetLayouts = &layout})[0]));
  }
  std::array<vk::DescriptorBufferInfo, kBindings> infos;
  for (uint32_t i = 0; i < kBindings; ++i) {
    infos[i] =
        vk::DescriptorBufferInfo{*buffers[i].buffer->handle, buffers[i].offset, buffers[i].bytes};
  }
  in_use_.insert(in_use_.end(), buffers.begin(), buffers.end());
  const vk::WriteDescriptorSet write{.dstSet = *sets_[used_sets_++],
                                     .descriptorCount = kBindings,
                                     .descriptorType = vk::DescriptorType::eStorageBuffer,
                                     .pBufferInfo = infos.data()};
  device_->handle().updateDescriptorSets(write, {});
  return write.dstSet;
}

void Submission::dispatch(const Dispatch& dispatch, const TimeAccount& account) {
  constexpr auto kBindPoint = vk::PipelineBindPoint::eCompute;
  const vk::Pipeline pipeline = pipelines_->of(dispatch);
  const vk::DescriptorSet set = describe(dispatch.buffers);
  begin_command(dispatch.indirect_groups ? Kind::indirect_dispatch : Kind::dispatch, dispatch.order,
                account);
  const vk::raii::CommandBuffer& commands = buffers_[1];
  commands.bindPipeline(kBindPoint, pipeline);
  commands.bindDescriptorSets(kBindPoint, pipelines_->layout(), 0, set, {});
  commands.pushConstants<int32_t>(pipelines_->layout(), vk::ShaderStageFlagBits::eCompute, 0,
                                  dispatch.push_constants);
  if (const Slice& groups = dispatch.indirect_groups) {
    commands.dispatchIndirect(*groups.buffer->handle, groups.offset);
    in_use_.push_back(groups);
  } else {
    commands.dispatch(dispatch.groups[0], dispatch.groups[1], 1);
  }
}

void Submission::record(const vk::raii::CommandBuffer& commands,
                        std::span<const Transfer> transfers) {
  // A copy costs microseconds however small it is, so neighbours go as one, padding and all.
  for (auto next = transfers.begin(); next != transfers.end();) {
    const Transfer& first = *next;
    size_t bytes = first.from.bytes;
    const auto follows = [&](const Slice& slice, const Slice& start) {
      return slice.buffer == start.buffer &&
             slice.offset == start.offset + round_up(bytes, kSliceAlignment);
    };
    for (++next;
         next != transfers.end() && follows(next->from, first.from) && follows(next->to, first.to);
         ++next) {
      bytes = round_up(bytes, kSliceAlignment) + next->from.bytes;
    }
    if (bytes == 0) continue;
    commands.copyBuffer(*first.from.buffer->handle, *first.to.buffer->handle,
                        vk::BufferCopy{first.from.offset, first.to.offset, bytes});
  }
}

void Submission::submit() {
  begin_command(Kind::transfer, Order::after, nullptr);
  record(buffers_[1], downloads_);
  wait_for_writes(Stage::eHost, Access::eHostRead);
  buffers_[1].end();

  buffers_[0].begin(kOnce);
  buffers_[0].resetQueryPool(*timestamps_, 0, accounts_.size() + 1);
  stamp(buffers_[0], 0);
  record(buffers_[0], uploads_);
  buffers_[0].end();
  const std::array handles{*buffers_[0], *buffers_[1]};
  device_->queue().submit(
      vk::SubmitInfo{.commandBufferCount = 2, .pCommandBuffers = handles.data()}, *done_);
}

void Submission::settle_accounts() {
  const uint32_t count = accounts_.size() + 1;
  const std::vector<uint64_t> ticks =
      timestamps_
          .getResults<uint64_t>(0, count, count * sizeof(uint64_t), sizeof(uint64_t),
                                vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
          .second;
  const auto seconds_after = [&](size_t stamp) {
    const uint64_t elapsed =
        (ticks[stamp + 1] - ticks[stamp]) & ~uint64_t{0} >> (64 - timestamp_bits_);
    return 1e-9 * device_->properties().limits.timestampPeriod * static_cast<double>(elapsed);
  };
  for (const Transfer& upload : uploads_) {
    if (!upload.account || upload.from.bytes == 0) continue;
    *upload.account += seconds_after(0) * static_cast<double>(upload.from.bytes) /
                       static_cast<double>(uploaded_bytes_);
  }
  // The last account is that of the downloads, which are no work of a recipe's.
  for (size_t i = 0; i + 1 < accounts_.size(); ++i) {
    if (accounts_[i]) *accounts_[i] += seconds_after(i + 1);
  }
}

void Submission::finish() {
  if (device_->handle().waitForFences(*done_, VK_TRUE, UINT64_MAX) != vk::Result::eSuccess) {
    throw SystemError("{} did not finish its work", device_->name());
  }
  if (timestamp_bits_ > 0) settle_accounts();
  device_->handle().resetFences(*done_);
  command_pool_.reset();
  uploads_.clear();
  downloads_.clear();
  in_use_.clear();
  accounts_.clear();
  uploaded_bytes_ = command_count_ = used_sets_ = 0;
}

}  // namespace cull::vulkan
