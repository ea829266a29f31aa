#pragma once

#include <vector>

#include "libcull/backend/vulkan/command_stream.h"
#include "libcull/backend/vulkan/pipelines.h"

namespace cull::vulkan {

/// One submit: all the uploads, the commands, and all the downloads. It can be used again after
/// `finish`, and until then keeps every slice that it was given.
class Submission {
 public:
  Submission(const Device& device, Pipelines& pipelines);

  void upload(const Slice& from, const Slice& to, const TimeAccount& account);
  void download(const Slice& from, const Slice& to) { downloads_.push_back({from, to}); }
  void copy(const Slice& from, const Slice& to, Order order, const TimeAccount& account);
  void zero(const Slice& slice, const TimeAccount& account);
  /// Every binding must be given, because lavapipe crashes on a set with gaps.
  void dispatch(const Dispatch& dispatch, const TimeAccount& account);

  [[nodiscard]] bool is_full() const;
  void submit();
  /// Waits, and adds the device's time to the accounts.
  void finish();

 private:
  static constexpr uint32_t kMostCommands = 512;

  struct Transfer {
    Slice from;
    Slice to;
    TimeAccount account;
  };

  enum class Kind : uint8_t { transfer, dispatch, indirect_dispatch };

  void wait_for_writes(vk::PipelineStageFlags stages, vk::AccessFlags access);
  void begin_command(Kind kind, Order order, const TimeAccount& account);
  void stamp(const vk::raii::CommandBuffer& commands, uint32_t query) const;
  static void record(const vk::raii::CommandBuffer& commands, std::span<const Transfer> transfers);
  vk::DescriptorSet describe(std::span<const Slice> buffers);
  void settle_accounts();

  const Device* device_;
  Pipelines* pipelines_;
  uint32_t timestamp_bits_;
  vk::raii::CommandPool command_pool_;
  std::vector<vk::raii::CommandBuffer> buffers_;  ///< For the uploads, and for the rest.
  vk::raii::Fence done_;
  vk::raii::QueryPool timestamps_;
  vk::raii::DescriptorPool descriptor_pool_ = nullptr;
  std::vector<vk::raii::DescriptorSet> sets_;

  std::vector<Transfer> uploads_;
  std::vector<Transfer> downloads_;
  std::vector<Slice> in_use_;
  std::vector<TimeAccount> accounts_;  ///< For the time after each timestamp but the first.
  size_t uploaded_bytes_ = 0;
  uint32_t command_count_ = 0;
  uint32_t used_sets_ = 0;
  bool has_copied_ = false;  ///< Since the last barrier.
};

}  // namespace cull::vulkan
