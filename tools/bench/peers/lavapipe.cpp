#include "tools/bench/peers/lavapipe.h"

#include <array>
#include <cstddef>
#include <cstring>
#include <map>

#include "tools/bench/peers/attachments.h"

namespace cull::peers {
namespace {

#include <spirv/draw_fragment.h>
#include <spirv/draw_vertex.h>

template <class Element>
vulkan::Buffer upload(const vulkan::Device& device, std::span<const Element> elements) {
  vulkan::Buffer buffer = device.make_buffer(
      elements.size_bytes(), vulkan::Memory::host,
      vk::BufferUsageFlagBits::eVertexBuffer | vk::BufferUsageFlagBits::eIndexBuffer);
  if (!elements.empty()) std::memcpy(buffer.mapped, elements.data(), elements.size_bytes());
  return buffer;
}

/// Positions by vertex, and a MeshDraw by instance.
vk::PipelineVertexInputStateCreateInfo vertex_input() {
  static constexpr std::array<vk::VertexInputBindingDescription, 2> kBindings{
      {{0, sizeof(raster::Point3), vk::VertexInputRate::eVertex},
       {1, sizeof(MeshDraw), vk::VertexInputRate::eInstance}}};
  constexpr uint32_t kRows = offsetof(MeshDraw, transform.rows);
  static constexpr std::array<vk::VertexInputAttributeDescription, 7> kAttributes{
      {{0, 0, vk::Format::eR32G32B32Sfloat, 0},
       {1, 1, vk::Format::eR32G32B32Sfloat, offsetof(MeshDraw, transform.origin)},
       {2, 1, vk::Format::eR32G32B32A32Sfloat, kRows},
       {3, 1, vk::Format::eR32G32B32A32Sfloat, kRows + 16},
       {4, 1, vk::Format::eR32G32B32A32Sfloat, kRows + 32},
       {5, 1, vk::Format::eR32G32B32A32Sfloat, kRows + 48},
       {6, 1, vk::Format::eR32Uint, offsetof(MeshDraw, id)}}};
  return {.vertexBindingDescriptionCount = kBindings.size(),
          .pVertexBindingDescriptions = kBindings.data(),
          .vertexAttributeDescriptionCount = kAttributes.size(),
          .pVertexAttributeDescriptions = kAttributes.data()};
}

vk::raii::Pipeline make_pipeline(const vulkan::Device& device, vk::PipelineLayout layout,
                                 const Attachments& attachments, vk::CullModeFlags culled) {
  const auto vertex = make_shader(device, draw_vertex_spirv);
  const auto fragment = make_shader(device, draw_fragment_spirv);
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
      {{.stage = vk::ShaderStageFlagBits::eVertex, .module = *vertex, .pName = "main"},
       {.stage = vk::ShaderStageFlagBits::eFragment, .module = *fragment, .pName = "main"}}};
  const vk::PipelineVertexInputStateCreateInfo input = vertex_input();
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology =
                                                              vk::PrimitiveTopology::eTriangleList};
  const vk::Rect2D area = attachments.area();
  const vk::Viewport whole{.width = static_cast<float>(area.extent.width),
                           .height = static_cast<float>(area.extent.height),
                           .maxDepth = 1};
  const vk::PipelineViewportStateCreateInfo viewport{
      .viewportCount = 1, .pViewports = &whole, .scissorCount = 1, .pScissors = &area};
  const vk::PipelineRasterizationStateCreateInfo rasterization{
      .cullMode = culled, .frontFace = vk::FrontFace::eCounterClockwise, .lineWidth = 1};
  const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples =
                                                           attachments.samples()};
  const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = VK_TRUE,
                                                      .depthWriteEnable = VK_TRUE,
                                                      .depthCompareOp = vk::CompareOp::eGreater};
  const vk::PipelineColorBlendAttachmentState ids{.colorWriteMask = vk::ColorComponentFlags(0xF)};
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = 1, .pAttachments = &ids};
  return device.handle().createGraphicsPipeline(nullptr, {.stageCount = stages.size(),
                                                          .pStages = stages.data(),
                                                          .pVertexInputState = &input,
                                                          .pInputAssemblyState = &assembly,
                                                          .pViewportState = &viewport,
                                                          .pRasterizationState = &rasterization,
                                                          .pMultisampleState = &samples,
                                                          .pDepthStencilState = &depth,
                                                          .pColorBlendState = &blend,
                                                          .layout = layout,
                                                          .renderPass = attachments.pass()});
}

}  // namespace

struct Lavapipe::State {
  struct MeshPlace {
    size_t first_vertex;
    size_t first_triangle;
  };
  struct Recorded {
    vulkan::Buffer draws;
    vk::raii::CommandBuffer commands;
  };

  State(const raster::Viewport& viewport, VulkanOptions options)
      : device(std::move(options), vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute),
        queue(device),
        attachments(device, viewport),
        layout(device.handle().createPipelineLayout({})) {}

  vulkan::Device device;
  Commands queue;
  Attachments attachments;
  vk::raii::PipelineLayout layout;
  std::map<int, vk::raii::Pipeline> pipelines;  ///< By the faces kept.
  vulkan::Buffer positions;
  vulkan::Buffer triangles;
  std::vector<MeshPlace> places;
  std::vector<Recorded> recordings;
};

Lavapipe::Lavapipe(const raster::Viewport& viewport, std::span<const IndexedMesh> meshes,
                   decltype(VulkanOptions::on_validation_message) on_validation_message)
    : state_(std::make_unique<State>(viewport,
                                     VulkanOptions{"llvmpipe", std::move(on_validation_message)})) {
  State& state = *state_;
  for (const auto& [keep, culled] :
       {std::pair{kernels::kKeepBoth, vk::CullModeFlagBits::eNone},
        std::pair{kernels::kKeepCounterClockwise, vk::CullModeFlagBits::eBack},
        std::pair{kernels::kKeepClockwise, vk::CullModeFlagBits::eFront}}) {
    state.pipelines.emplace(keep,
                            make_pipeline(state.device, *state.layout, state.attachments, culled));
  }
  std::vector<raster::Point3> positions;
  std::vector<raster::Indices> triangles;
  for (const IndexedMesh& mesh : meshes) {
    state.places.push_back({positions.size(), triangles.size()});
    positions.insert(positions.end(), mesh.positions.begin(), mesh.positions.end());
    triangles.insert(triangles.end(), mesh.triangles.begin(), mesh.triangles.end());
  }
  state.positions = upload<raster::Point3>(state.device, positions);
  state.triangles = upload<raster::Indices>(state.device, triangles);
}

Lavapipe::~Lavapipe() = default;

std::string Lavapipe::name() const {
  return state_->device.name();
}

Lavapipe::Recording Lavapipe::record(std::span<const MeshDraw> draws) {
  State& state = *state_;
  vulkan::Buffer instances = upload(state.device, draws);
  vk::raii::CommandBuffer recorded = state.queue.record([&](const auto& commands) {
    state.attachments.begin_pass(commands);
    commands.bindVertexBuffers(0, {*state.positions.handle, *instances.handle}, {0, 0});
    commands.bindIndexBuffer(*state.triangles.handle, 0, vk::IndexType::eUint32);
    for (uint32_t i = 0; i < draws.size(); ++i) {
      const MeshDraw& draw = draws[i];
      if (i == 0 || draw.keep != draws[i - 1].keep) {
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *state.pipelines.at(draw.keep));
      }
      const State::MeshPlace& place = state.places.at(draw.mesh);
      commands.drawIndexed(3 * draw.triangle_count, 1,
                           3 * (place.first_triangle + draw.first_triangle), place.first_vertex, i);
    }
    commands.endRenderPass();
  });
  state.recordings.push_back({std::move(instances), std::move(recorded)});
  return Recording{state.recordings.size() - 1};
}

void Lavapipe::draw(Recording recording) {
  state_->queue.run_and_wait(state_->recordings.at(static_cast<size_t>(recording)).commands);
}

size_t Lavapipe::count_differences(const raster::Target& image) const {
  const std::vector<uint32_t> ids = state_->attachments.read_ids(state_->queue);
  const raster::Viewport& viewport = image.viewport();
  size_t differences = 0;
  size_t next = 0;
  for (int sample = 0; sample < viewport.samples; ++sample) {
    for (int y = 0; y < viewport.height; ++y) {
      for (int x = 0; x < viewport.width; ++x) {
        differences += ids.at(next++) != image.id(x, y, sample) ? 1 : 0;
      }
    }
  }
  return differences;
}

}  // namespace cull::peers
