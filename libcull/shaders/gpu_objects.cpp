#include "libcull/shaders/gpu_objects.h"

#include <algorithm>

#include "libcull/scene/error.h"
#include "libcull/shaders/requirements.h"

namespace cull::shaders {
namespace {

using Bindings = std::vector<vk::DescriptorSetLayoutBinding>;

std::vector<Bindings> bindings_by_set(const Interface& interface) {
  std::vector<Bindings> sets(1);
  for (const Resource& resource : interface.resources) {
    if (resource.kind == ResourceKind::push_constants) continue;
    sets.resize(std::max<size_t>(sets.size(), resource.set + 1));
    Bindings& set = sets[resource.set];
    const vk::DescriptorType type = descriptor_type(resource.kind);
    const auto alias = std::ranges::find(set, resource.binding, &Bindings::value_type::binding);
    if (alias == set.end()) {
      set.push_back({resource.binding, type, 1, vk::ShaderStageFlagBits::eCompute});
    } else if (alias->descriptorType != type) {
      throw InputError("{} shares set {}, binding {} with another kind of resource", resource.name,
                       resource.set, resource.binding);
    }
  }
  return sets;
}

template <class List>
uint32_t length_of(const List& list) {
  return static_cast<uint32_t>(list.size());
}

vk::raii::Pipeline make_pipeline(const vulkan::Device& device, const Spirv& spirv,
                                 const Interface& interface, vk::PipelineLayout layout) {
  std::vector<vk::SpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  for (const auto& [id, bits] : interface.constants) {
    entries.push_back({id, 4 * length_of(values), 4});
    values.push_back(bits);
  }
  const vk::SpecializationInfo constants{length_of(entries), entries.data(), 4 * values.size(),
                                         values.data()};
  const vk::raii::ShaderModule module =
      device.handle().createShaderModule({.codeSize = 4 * spirv.size(), .pCode = spirv.data()});
  return device.handle().createComputePipeline(
      nullptr, {.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                          .module = *module,
                          .pName = interface.entry.c_str(),
                          .pSpecializationInfo = &constants},
                .layout = layout});
}

}  // namespace

vk::DescriptorType descriptor_type(ResourceKind kind) {
  using Type = vk::DescriptorType;
  constexpr Type kTypes[] = {Type::eUniformBuffer,        Type::eStorageBuffer,
                             Type::eSampledImage,         Type::eSampler,
                             Type::eCombinedImageSampler, Type::eStorageImage};
  return kTypes[static_cast<int>(kind) - static_cast<int>(ResourceKind::uniform_buffer)];
}

Pipeline::Pipeline(const vulkan::Device& device, const Spirv& spirv, const Interface& interface) {
  std::vector<vk::DescriptorSetLayout> layouts;
  std::vector<vk::DescriptorPoolSize> sizes{{vk::DescriptorType::eStorageBuffer, 1}};
  for (const Bindings& set : bindings_by_set(interface)) {
    set_layouts.push_back(device.handle().createDescriptorSetLayout(
        {.bindingCount = length_of(set), .pBindings = set.data()}));
    layouts.push_back(*set_layouts.back());
    for (const auto& binding : set) sizes.push_back({binding.descriptorType, 1});
  }
  vk::PushConstantRange push{.stageFlags = vk::ShaderStageFlagBits::eCompute};
  for (const Resource& resource : interface.resources) {
    if (resource.kind != ResourceKind::push_constants) continue;
    push.size = round_up(static_cast<uint32_t>(resource.layout.fixed_bytes), 4U);
  }
  layout = device.handle().createPipelineLayout({.setLayoutCount = length_of(layouts),
                                                 .pSetLayouts = layouts.data(),
                                                 .pushConstantRangeCount = push.size > 0 ? 1U : 0U,
                                                 .pPushConstantRanges = &push});
  handle = make_pipeline(device, spirv, interface, *layout);
  pool = device.handle().createDescriptorPool(
      {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
       .maxSets = length_of(layouts),
       .poolSizeCount = length_of(sizes),
       .pPoolSizes = sizes.data()});
  sets = device.handle().allocateDescriptorSets({.descriptorPool = *pool,
                                                 .descriptorSetCount = length_of(layouts),
                                                 .pSetLayouts = layouts.data()});
}

Image::Image(const vulkan::Device& device, Size size, int level_count)
    : range{vk::ImageAspectFlagBits::eColor, 0, static_cast<uint32_t>(level_count), 0, 1} {
  using Usage = vk::ImageUsageFlagBits;
  check_limit(device, "maxImageDimension2D", std::max(size.width, size.height),
              device.properties().limits.maxImageDimension2D);
  size_t bytes = 0;
  for (uint32_t level = 0; level < range.levelCount; ++level) {
    const vk::Extent3D extent{std::max<uint32_t>(size.width >> level, 1),
                              std::max<uint32_t>(size.height >> level, 1), 1};
    levels.push_back({.bufferOffset = bytes,
                      .imageSubresource = {range.aspectMask, level, 0, 1},
                      .imageExtent = extent});
    bytes += sizeof(float) * extent.width * extent.height;
  }
  staging = device.make_buffer(bytes, vulkan::Memory::host, {});
  handle = device.handle().createImage(
      {.imageType = vk::ImageType::e2D,
       .format = vk::Format::eR32Sfloat,
       .extent = levels.front().imageExtent,
       .mipLevels = range.levelCount,
       .arrayLayers = 1,
       .usage = Usage::eSampled | Usage::eStorage | Usage::eTransferSrc | Usage::eTransferDst});
  memory = device.allocate(handle.getMemoryRequirements(), vulkan::Memory::device);
  handle.bindMemory(*memory, 0);
  view = device.handle().createImageView({.image = *handle,
                                          .viewType = vk::ImageViewType::e2D,
                                          .format = vk::Format::eR32Sfloat,
                                          .subresourceRange = range});
}

vk::raii::Sampler make_sampler(const vulkan::Device& device, Sampler sampler) {
  const bool reduces = sampler >= Sampler::min;
  if (reduces && device.features().v12.samplerFilterMinmax == 0) {
    throw InputError("it needs samplerFilterMinmax, which {} lacks", device.name());
  }
  const vk::SamplerReductionModeCreateInfo reduction{
      .reductionMode = sampler == Sampler::min ? vk::SamplerReductionMode::eMin
                                               : vk::SamplerReductionMode::eMax};
  const vk::Filter filter = sampler == Sampler::point ? vk::Filter::eNearest : vk::Filter::eLinear;
  constexpr auto kClamp = vk::SamplerAddressMode::eClampToEdge;
  return device.handle().createSampler({.pNext = reduces ? &reduction : nullptr,
                                        .magFilter = filter,
                                        .minFilter = filter,
                                        .mipmapMode = vk::SamplerMipmapMode::eNearest,
                                        .addressModeU = kClamp,
                                        .addressModeV = kClamp,
                                        .addressModeW = kClamp,
                                        .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace cull::shaders
