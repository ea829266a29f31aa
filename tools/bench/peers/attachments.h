#pragma once

#include <vector>

#include "raster/viewport.h"
#include "tools/bench/peers/commands.h"

namespace cull::peers {

/// An R32UI image of ids and a D32 image of reverse depth, with the pass that draws into them.
class Attachments {
 public:
  Attachments(const vulkan::Device& device, const raster::Viewport& viewport);

  [[nodiscard]] vk::RenderPass pass() const { return *pass_; }
  [[nodiscard]] vk::Rect2D area() const { return {{0, 0}, {extent_.width, extent_.height}}; }
  [[nodiscard]] vk::SampleCountFlagBits samples() const { return samples_; }

  /// Clears both images.
  void begin_pass(const vk::raii::CommandBuffer& commands) const;
  /// After a pass: row after row, in a plane for each sample.
  [[nodiscard]] std::vector<uint32_t> read_ids(const Commands& queue) const;

 private:
  struct Image {
    vk::raii::DeviceMemory memory = nullptr;
    vk::raii::Image handle = nullptr;
    vk::raii::ImageView view = nullptr;
  };

  [[nodiscard]] Image make_image(vk::Format format, vk::ImageUsageFlags usage,
                                 vk::ImageAspectFlags aspect) const;
  [[nodiscard]] vk::raii::RenderPass make_pass() const;
  void copy_pixels(const Commands& queue, const vulkan::Buffer& planes) const;
  void copy_samples(const Commands& queue, const vulkan::Buffer& planes) const;

  const vulkan::Device* device_;
  vk::Extent3D extent_;
  vk::SampleCountFlagBits samples_;
  Image ids_;
  Image depth_;
  vk::raii::RenderPass pass_;
  vk::raii::Framebuffer framebuffer_ = nullptr;
};

}  // namespace cull::peers
