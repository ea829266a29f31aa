#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "libcull/backend/vulkan/shaders.h"
#include "libcull/backend/vulkan/vulkan_device.h"

namespace cull::vulkan {

struct Dispatch {
  Shader shader;
  std::array<int32_t, 3> specialization{};
  std::array<int32_t, 4> push_constants{};
  std::vector<const Buffer*> buffers;  ///< By binding. Null for one that the shader will not touch.
  std::array<uint32_t, 2> groups{1, 1};
};

/// Records copies and dispatches, each of which sees the results of those before it. They run when
/// something is downloaded.
class CommandStream {
 public:
  explicit CommandStream(const Device& device);

  /// Makes the buffer at least this large. If it has to grow, it comes back full of zeros.
  void reserve(Buffer& buffer, size_t bytes, std::string_view what);
  void upload(const Buffer& buffer, std::span<const std::byte> data, size_t offset = 0);
  void zero(const Buffer& buffer, size_t bytes);
  void dispatch(const Dispatch& dispatch);
  void download(const Buffer& buffer, std::span<std::byte> data, size_t offset = 0);
  /// Runs all that is recorded and waits for it.
  void flush();

 private:
  static constexpr uint32_t kBindings = 9;
  static constexpr uint32_t kSetsAFlush = 256;

  const vk::raii::CommandBuffer& next_command();
  const vk::raii::Pipeline& pipeline_for(const Dispatch& dispatch);
  vk::DescriptorSet describe(const std::vector<const Buffer*>& buffers);
  /// The offset of unused room in the staging buffer.
  size_t stage(size_t bytes);

  const Device* device_;
  vk::raii::CommandPool command_pool_;
  vk::raii::CommandBuffer commands_;
  vk::raii::Fence done_;
  vk::raii::DescriptorSetLayout set_layout_;
  vk::raii::PipelineLayout pipeline_layout_;
  vk::raii::DescriptorPool descriptor_pool_;
  std::vector<vk::raii::DescriptorSet> sets_;
  std::map<std::pair<Shader, std::array<int32_t, 3>>, vk::raii::Pipeline> pipelines_;
  Buffer placeholder_;
  Buffer staging_;
  size_t staged_bytes_ = 0;
  size_t used_sets_ = 0;
  bool is_recording_ = false;
};

}  // namespace cull::vulkan
