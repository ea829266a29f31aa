#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "gpu.h"
#include "spirv/box.h"

struct Box {
  std::array<float, 4> least;
  std::array<float, 4> most;
};

/// Draws instances of a box into reverse depth, in a viewport inside a larger texture.
class BoxPass {
 public:
  static constexpr uint32_t kVertices = 14;

  BoxPass(const Gpu& gpu, VkFormat format, VkSampleCountFlagBits samples,
          const std::vector<Box>& boxes)
      : boxes_(gpu.buffer("boxes", boxes)) {
    make_depth(gpu, format, samples);
    make_pipeline(gpu, format, samples);
  }

  void begin(VkCommandBuffer commands) const {
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = view_,
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = kTexture,
                                    .layerCount = 1,
                                    .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &rendering);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &boxes_, &start);
    // By columns: a camera above the origin, turned a little, with clip +Y down.
    const float cos = std::cos(0.2F);
    const float sin = std::sin(0.2F);
    const std::array<float, 16> camera{0.8F * cos, 0, 0, sin,  0, -1.3F, 0,    0,
                                       0.8F * sin, 0, 0, -cos, 0, 1.9F,  0.1F, 0};
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof camera,
                       camera.data());
  }

 private:
  static constexpr VkRect2D kTexture{{0, 0}, {256, 160}};

  void make_depth(const Gpu& gpu, VkFormat format, VkSampleCountFlagBits samples) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {kTexture.extent.width, kTexture.extent.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = samples,
                                 .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    VkImage image{};
    check(vkCreateImage(gpu.device, &info, nullptr, &image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device, image, &needs);
    check(vkBindImageMemory(gpu.device, image, gpu.allocate(needs), 0));
    VkImageSubresourceRange whole{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
    if (format >= VK_FORMAT_D16_UNORM_S8_UINT) whole.aspectMask |= VK_IMAGE_ASPECT_STENCIL_BIT;
    const VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                          .image = image,
                                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                          .format = format,
                                          .subresourceRange = whole};
    check(vkCreateImageView(gpu.device, &view_info, nullptr, &view_));
    gpu.run([&](VkCommandBuffer commands) {
      const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .image = image,
                                         .subresourceRange = whole};
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                           &barrier);
    });
  }

  void make_pipeline(const Gpu& gpu, VkFormat format, VkSampleCountFlagBits samples) {
    const VkPushConstantRange camera{VK_SHADER_STAGE_VERTEX_BIT, 0, 64};
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &camera};
    check(vkCreatePipelineLayout(gpu.device, &layout_info, nullptr, &layout_));
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = sizeof box_spirv,
                                        .pCode = box_spirv};
    VkPipelineShaderStageCreateInfo stage{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_VERTEX_BIT,
        .pName = "main"};
    check(vkCreateShaderModule(gpu.device, &code, nullptr, &stage.module));

    const VkVertexInputBindingDescription binding{0, sizeof(Box), VK_VERTEX_INPUT_RATE_INSTANCE};
    const std::array<VkVertexInputAttributeDescription, 2> attributes{
        {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0}, {1, 0, VK_FORMAT_R32G32B32_SFLOAT, 16}}};
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        nullptr,
        0,
        1,
        &binding,
        2,
        attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkViewport area{8, 4, 240, 135, 0, 1};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &area, 1, &kTexture};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo sampling{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineRenderingCreateInfo targets{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .depthAttachmentFormat = format};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = 1,
        .pStages = &stage,
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &sampling,
        .pDepthStencilState = &depth,
        .layout = layout_};
    check(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
  }

  VkBuffer boxes_;
  VkImageView view_{};
  VkPipelineLayout layout_{};
  VkPipeline pipeline_{};
};
