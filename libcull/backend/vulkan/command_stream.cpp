#include "libcull/backend/vulkan/command_stream.h"

#include <deque>

#include "libcull/backend/vulkan/arena.h"
#include "libcull/backend/vulkan/device_failure.h"
#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/submission.h"

namespace cull::vulkan {
namespace {

std::byte* mapped(const Slice& slice) {
  return slice.buffer->mapped + slice.offset;
}

}  // namespace

struct CommandStream::State {
  explicit State(const VulkanOptions& options) : device(std::make_shared<Device>(options)) {}

  /// The submission to record into, with room for another command.
  Submission& recording() {
    if (open && open->is_full()) start();
    if (open) return *open;
    if (idle.empty()) {
      idle.push_back(reporting_failure(
          *device, [&] { return std::make_unique<Submission>(*device, pipelines); }));
    }
    open = std::move(idle.back());
    idle.pop_back();
    return *open;
  }

  void start() {
    if (!open) return;
    const Slice flag = downloads.take(fault_flag.bytes);
    open->download(fault_flag, flag);
    reporting_failure(*device, [&] { open->submit(); });
    running.push_back({std::move(open), flag});
    // Each holds its memory until it is finished, so the host may get only so far ahead.
    constexpr size_t kMostRunning = 4;
    if (running.size() > kMostRunning) wait_for(finished);
  }

  /// Submissions are numbered from 0.
  void wait_for(uint64_t number) {
    if (number == finished + running.size()) start();
    for (; finished <= number; ++finished) {
      reporting_failure(*device, [&] { running.front().submission->finish(); });
      is_cut_short = is_cut_short || *mapped(running.front().fault_flag) != std::byte{0};
      idle.push_back(std::move(running.front().submission));
      running.pop_front();
    }
    if (!is_cut_short) return;
    throw SystemError(
        "{} cut a shader's loops short, so the result would be wrong. Use the cpu backend, or a "
        "smaller size",
        device->name());
  }

  struct Running {
    std::unique_ptr<Submission> submission;
    Slice fault_flag;
  };

  std::shared_ptr<const Device> device;
  Pipelines pipelines{*device};
  Arena scratch{device, Memory::device};
  Arena staging{device, Memory::host};
  Arena staged{device, Memory::device};  ///< In step with `staging`, so one copy serves many.
  Arena downloads{device, Memory::host};
  Slice placeholder = scratch.take(kPlaceholderBytes);
  Slice fault_flag;  ///< Set by a shader whose loops were cut short. No download then arrives.
  TimeAccount command_account;
  TimeAccount staging_account;
  std::unique_ptr<Submission> open;
  std::deque<Running> running;
  std::vector<std::unique_ptr<Submission>> idle;
  uint64_t finished = 0;
  bool is_cut_short = false;
  std::mutex mutex;
};

CommandStream::CommandStream(const VulkanOptions& options)
    : state_(std::make_unique<State>(options)) {
  state_->fault_flag = stage_zeros(sizeof(uint32_t));
}

CommandStream::~CommandStream() {
  try {
    state_->device->handle().waitIdle();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost device runs nothing.
  }
}

std::string CommandStream::device_name() const {
  return state_->device->name();
}

bool CommandStream::is_software() const {
  return state_->device->properties().deviceType == vk::PhysicalDeviceType::eCpu;
}

bool CommandStream::has_wide_numbers() const {
  const Features& features = state_->device->features();
  return features.core.shaderFloat64 == VK_TRUE && features.core.shaderInt64 == VK_TRUE &&
         features.v12.shaderBufferInt64Atomics == VK_TRUE;
}

size_t CommandStream::largest_slice() const {
  return state_->device->properties().limits.maxStorageBufferRange;
}

void CommandStream::check_slice(size_t bytes, std::string_view what) const {
  state_->device->check_storage(bytes, what);
}

Slice CommandStream::allocate(size_t bytes) {
  return state_->scratch.take(bytes);
}

Staged<std::byte> CommandStream::stage_bytes(size_t bytes) {
  Submission& submission = state_->recording();
  const Slice source = state_->staging.take(bytes);
  Slice slice = state_->staged.take(bytes);
  submission.upload(source, slice, state_->staging_account);
  return {std::move(slice), {mapped(source), bytes}};
}

Slice CommandStream::stage_zeros(size_t bytes) {
  const Staged<std::byte> staged = stage_bytes(bytes);
  std::ranges::fill(staged.values, std::byte{0});
  return staged.slice;
}

void CommandStream::charge(TimeAccount commands, TimeAccount staging) {
  state_->command_account = std::move(commands);
  state_->staging_account = std::move(staging);
}

void CommandStream::copy(const Slice& from, const Slice& to, Order order) {
  state_->recording().copy(from, to, order, state_->command_account);
}

void CommandStream::zero(const Slice& slice) {
  state_->recording().zero(slice, state_->command_account);
}

void CommandStream::dispatch(Dispatch dispatch) {
  dispatch.buffers.resize(kBindings);
  dispatch.buffers[kernels::kFaultBinding] = state_->fault_flag;
  for (Slice& slice : dispatch.buffers) {
    if (slice.bytes == 0) slice = state_->placeholder;
    check_slice(slice.bytes, "a buffer of this frame");
  }
  state_->recording().dispatch(dispatch, state_->command_account);
}

Later<std::span<const uint32_t>> CommandStream::download(const Slice& slice) {
  Submission& submission = state_->recording();
  const Slice copy = state_->downloads.take(slice.bytes);
  submission.download(slice, copy);
  return [stream = shared_from_this(), copy, number = state_->finished + state_->running.size()] {
    stream->state_->wait_for(number);
    return std::span(reinterpret_cast<const uint32_t*>(mapped(copy)), copy.bytes / 4);
  };
}

void CommandStream::start() {
  state_->start();
}

std::mutex& CommandStream::mutex() {
  return state_->mutex;
}

}  // namespace cull::vulkan
