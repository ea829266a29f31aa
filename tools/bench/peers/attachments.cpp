#include "tools/bench/peers/attachments.h"

#include <array>
#include <cstring>

#include "raster/target.h"

namespace cull::peers {
namespace {

#include <spirv/read_samples.h>

using Access = vk::AccessFlagBits;
using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits;
using Usage = vk::ImageUsageFlagBits;

constexpr auto kIdFormat = vk::Format::eR32Uint;
constexpr auto kDepthFormat = vk::Format::eD32Sfloat;

void show_to_host(const vk::raii::CommandBuffer& commands) {
  commands.pipelineBarrier(
      Stage::eAllCommands, Stage::eHost, {},
      vk::MemoryBarrier{.srcAccessMask = Access::eMemoryWrite, .dstAccessMask = Access::eHostRead},
      {}, {});
}

}  // namespace

Attachments::Attachments(const vulkan::Device& device, const raster::Viewport& viewport)
    : device_(&device),
      extent_{static_cast<uint32_t>(viewport.width), static_cast<uint32_t>(viewport.height), 1},
      samples_(static_cast<vk::SampleCountFlagBits>(viewport.samples)),
      ids_(make_image(kIdFormat, Usage::eColorAttachment | Usage::eTransferSrc | Usage::eSampled,
                      vk::ImageAspectFlagBits::eColor)),
      depth_(make_image(kDepthFormat, Usage::eDepthStencilAttachment,
                        vk::ImageAspectFlagBits::eDepth)),
      pass_(make_pass()) {
  const std::array views{*ids_.view, *depth_.view};
  framebuffer_ = device.handle().createFramebuffer({.renderPass = *pass_,
                                                    .attachmentCount = views.size(),
                                                    .pAttachments = views.data(),
                                                    .width = extent_.width,
                                                    .height = extent_.height,
                                                    .layers = 1});
}

Attachments::Image Attachments::make_image(vk::Format format, vk::ImageUsageFlags usage,
                                           vk::ImageAspectFlags aspect) const {
  Image image;
  image.handle = device_->handle().createImage({.imageType = vk::ImageType::e2D,
                                                .format = format,
                                                .extent = extent_,
                                                .mipLevels = 1,
                                                .arrayLayers = 1,
                                                .samples = samples_,
                                                .usage = usage});
  image.memory = device_->allocate(image.handle.getMemoryRequirements(), vulkan::Memory::device);
  image.handle.bindMemory(*image.memory, 0);
  image.view = device_->handle().createImageView({.image = *image.handle,
                                                  .viewType = vk::ImageViewType::e2D,
                                                  .format = format,
                                                  .subresourceRange = {aspect, 0, 1, 0, 1}});
  return image;
}

vk::raii::RenderPass Attachments::make_pass() const {
  const auto cleared = [&](vk::Format format) {
    return vk::AttachmentDescription{.format = format,
                                     .samples = samples_,
                                     .loadOp = vk::AttachmentLoadOp::eClear,
                                     .storeOp = vk::AttachmentStoreOp::eStore,
                                     .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                     .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                     .finalLayout = Layout::eGeneral};
  };
  const std::array attachments{cleared(kIdFormat), cleared(kDepthFormat)};
  const vk::AttachmentReference ids{0, Layout::eColorAttachmentOptimal};
  const vk::AttachmentReference depth{1, Layout::eDepthStencilAttachmentOptimal};
  const vk::SubpassDescription subpass{
      .colorAttachmentCount = 1, .pColorAttachments = &ids, .pDepthStencilAttachment = &depth};
  return device_->handle().createRenderPass({.attachmentCount = attachments.size(),
                                             .pAttachments = attachments.data(),
                                             .subpassCount = 1,
                                             .pSubpasses = &subpass});
}

void Attachments::begin_pass(const vk::raii::CommandBuffer& commands) const {
  std::array<vk::ClearValue, 2> clears{};
  clears[0].color.uint32[0] = raster::kNoId;
  commands.beginRenderPass({.renderPass = *pass_,
                            .framebuffer = *framebuffer_,
                            .renderArea = area(),
                            .clearValueCount = clears.size(),
                            .pClearValues = clears.data()},
                           vk::SubpassContents::eInline);
}

std::vector<uint32_t> Attachments::read_ids(const Commands& queue) const {
  std::vector<uint32_t> ids(size_t{extent_.width} * extent_.height * static_cast<int>(samples_));
  const size_t bytes = std::span(ids).size_bytes();
  const vulkan::Buffer planes = device_->make_buffer(bytes, vulkan::Memory::host);
  if (samples_ == vk::SampleCountFlagBits::e1) {
    copy_pixels(queue, planes);
  } else {
    copy_samples(queue, planes);
  }
  std::memcpy(ids.data(), planes.mapped, bytes);
  return ids;
}

void Attachments::copy_pixels(const Commands& queue, const vulkan::Buffer& planes) const {
  queue.run_and_wait(queue.record([&](const vk::raii::CommandBuffer& commands) {
    commands.copyImageToBuffer(
        *ids_.handle, Layout::eGeneral, *planes.handle,
        vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                            .imageExtent = extent_});
    show_to_host(commands);
  }));
}

/// Only a shader can read the separate samples of an image.
void Attachments::copy_samples(const Commands& queue, const vulkan::Buffer& planes) const {
  using Type = vk::DescriptorType;
  constexpr auto kCompute = vk::ShaderStageFlagBits::eCompute;
  const vk::raii::Device& device = device_->handle();
  const std::array<vk::DescriptorSetLayoutBinding, 2> bindings{
      {{0, Type::eSampledImage, 1, kCompute}, {1, Type::eStorageBuffer, 1, kCompute}}};
  const auto set_layout =
      device.createDescriptorSetLayout({.bindingCount = 2, .pBindings = bindings.data()});
  const auto layout =
      device.createPipelineLayout({.setLayoutCount = 1, .pSetLayouts = &*set_layout});
  const auto shader = make_shader(*device_, read_samples_spirv);
  const auto pipeline = device.createComputePipeline(
      nullptr,
      {.stage = {.stage = kCompute, .module = *shader, .pName = "main"}, .layout = *layout});

  const std::array<vk::DescriptorPoolSize, 2> sizes{
      {{Type::eSampledImage, 1}, {Type::eStorageBuffer, 1}}};
  const auto pool =
      device.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                   .maxSets = 1,
                                   .poolSizeCount = 2,
                                   .pPoolSizes = sizes.data()});
  const auto sets = device.allocateDescriptorSets(
      {.descriptorPool = *pool, .descriptorSetCount = 1, .pSetLayouts = &*set_layout});
  const vk::DescriptorImageInfo image{.imageView = *ids_.view, .imageLayout = Layout::eGeneral};
  const vk::DescriptorBufferInfo buffer{*planes.handle, 0, VK_WHOLE_SIZE};
  const auto write = [&](uint32_t binding) {
    return vk::WriteDescriptorSet{.dstSet = *sets[0],
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = bindings[binding].descriptorType,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
  };
  device.updateDescriptorSets({write(0), write(1)}, {});

  queue.run_and_wait(queue.record([&](const vk::raii::CommandBuffer& commands) {
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, *sets[0], {});
    commands.dispatch(extent_.width, extent_.height, static_cast<uint32_t>(samples_));
    show_to_host(commands);
  }));
}

}  // namespace cull::peers
