#include "libcull/shaders/requirements.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <spirv-tools/libspirv.hpp>
#include <spirv_cross/spirv.hpp>

#include "libcull/backend/vulkan/vulkan_device.h"
#include "libcull/scene/error.h"

namespace cull::shaders {
namespace {

struct Feature {
  spv::Capability capability;
  std::string_view name;
  bool is_offered;
};

/// From the appendix "Vulkan Environment for SPIR-V". Those that compute shaders always have are
/// left out.
std::vector<Feature> features_of(const vulkan::Device& device) {
  const vulkan::Features& on = device.features();
  vk::PhysicalDeviceSubgroupProperties subgroups;
  vk::PhysicalDeviceProperties2 chain{.pNext = &subgroups};
  (*device.physical()).getProperties2(&chain, *device.physical().getDispatcher());
#define FEATURE(capability, version, name) \
  Feature{spv::Capability##capability, #name, on.version.name != 0}
#define SUBGROUP(name)                                                             \
  Feature {                                                                        \
    spv::CapabilityGroupNonUniform##name, "subgroupSupportedOperations: " #name,   \
        bool(subgroups.supportedOperations & vk::SubgroupFeatureFlagBits::e##name) \
  }
  return {FEATURE(Float64, core, shaderFloat64),
          FEATURE(Int64, core, shaderInt64),
          FEATURE(Int16, core, shaderInt16),
          FEATURE(ImageGatherExtended, core, shaderImageGatherExtended),
          FEATURE(MinLod, core, shaderResourceMinLod),
          FEATURE(SparseResidency, core, shaderResourceResidency),
          FEATURE(StorageImageReadWithoutFormat, core, shaderStorageImageReadWithoutFormat),
          FEATURE(StorageImageWriteWithoutFormat, core, shaderStorageImageWriteWithoutFormat),
          FEATURE(StorageBuffer16BitAccess, v11, storageBuffer16BitAccess),
          FEATURE(UniformAndStorageBuffer16BitAccess, v11, uniformAndStorageBuffer16BitAccess),
          FEATURE(StoragePushConstant16, v11, storagePushConstant16),
          FEATURE(VariablePointersStorageBuffer, v11, variablePointersStorageBuffer),
          FEATURE(VariablePointers, v11, variablePointers),
          FEATURE(StorageBuffer8BitAccess, v12, storageBuffer8BitAccess),
          FEATURE(UniformAndStorageBuffer8BitAccess, v12, uniformAndStorageBuffer8BitAccess),
          FEATURE(StoragePushConstant8, v12, storagePushConstant8),
          FEATURE(Int64Atomics, v12, shaderBufferInt64Atomics),
          FEATURE(Float16, v12, shaderFloat16),
          FEATURE(Int8, v12, shaderInt8),
          FEATURE(RuntimeDescriptorArray, v12, runtimeDescriptorArray),
          FEATURE(ShaderNonUniform, v12, descriptorIndexing),
          FEATURE(PhysicalStorageBufferAddresses, v12, bufferDeviceAddress),
          FEATURE(VulkanMemoryModel, v12, vulkanMemoryModel),
          FEATURE(VulkanMemoryModelDeviceScope, v12, vulkanMemoryModelDeviceScope),
          FEATURE(DotProduct, v13, shaderIntegerDotProduct),
          SUBGROUP(Vote),
          SUBGROUP(Arithmetic),
          SUBGROUP(Ballot),
          SUBGROUP(Shuffle),
          SUBGROUP(ShuffleRelative),
          SUBGROUP(Clustered),
          SUBGROUP(Quad)};
#undef FEATURE
#undef SUBGROUP
}

/// Those that Vulkan 1.3 has taken in. No device extension is enabled.
constexpr std::string_view kCoreExtensions[] = {
    "SPV_KHR_16bit_storage",       "SPV_KHR_8bit_storage",
    "SPV_KHR_variable_pointers",   "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_float_controls",      "SPV_KHR_vulkan_memory_model",
    "SPV_KHR_non_semantic_info",   "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_integer_dot_product", "SPV_KHR_physical_storage_buffer",
    "SPV_EXT_descriptor_indexing"};

}  // namespace

void check_spirv(const vulkan::Device& device, const Spirv& spirv) {
  const uint32_t version = device.api_version();
  spvtools::SpirvTools tools(version >= VK_API_VERSION_1_3   ? SPV_ENV_VULKAN_1_3
                             : version >= VK_API_VERSION_1_2 ? SPV_ENV_VULKAN_1_2
                                                             : SPV_ENV_VULKAN_1_1);
  std::string problem;
  tools.SetMessageConsumer([&](spv_message_level_t /*level*/, const char* /*source*/,
                               const spv_position_t& /*position*/, const char* message) {
    if (problem.empty()) problem = message;
  });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(device.features().v12.scalarBlockLayout != 0);
  options.SetUniformBufferStandardLayout(device.features().v12.uniformBufferStandardLayout != 0);
  if (tools.Validate(spirv.data(), spirv.size(), options)) return;
  throw InputError("it is not valid SPIR-V for {}: {}", device.name(),
                   problem.substr(0, problem.find('\n')));
}

void check_interface(const vulkan::Device& device, const Interface& interface) {
  for (const std::string& extension : interface.extensions) {
    if (std::ranges::contains(kCoreExtensions, extension)) continue;
    throw InputError("it needs the extension {}, and only core Vulkan is enabled", extension);
  }
  std::vector<std::string_view> missing;
  for (const Feature& feature : features_of(device)) {
    const bool is_needed = std::ranges::contains(interface.capabilities, feature.capability);
    if (is_needed && !feature.is_offered) missing.push_back(feature.name);
  }
  if (!missing.empty()) {
    throw InputError("it needs {}, which {} lacks", fmt::join(missing, " and "), device.name());
  }

  const vk::PhysicalDeviceLimits& limits = device.properties().limits;
  uint64_t invocations = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (interface.group_size[axis] == 0) throw InputError("its work group has no size");
    check_limit(device, "maxComputeWorkGroupSize", interface.group_size[axis],
                limits.maxComputeWorkGroupSize[axis]);
    invocations *= interface.group_size[axis];
  }
  check_limit(device, "maxComputeWorkGroupInvocations", invocations,
              limits.maxComputeWorkGroupInvocations);
  check_limit(device, "maxComputeSharedMemorySize", interface.shared_bytes,
              limits.maxComputeSharedMemorySize);
  const auto count_of = [&](ResourceKind kind) {
    return std::ranges::count(interface.resources, kind, &Resource::kind);
  };
  check_limit(device, "maxPerStageDescriptorStorageBuffers", count_of(ResourceKind::storage_buffer),
              limits.maxPerStageDescriptorStorageBuffers);
  check_limit(device, "maxPerStageDescriptorUniformBuffers", count_of(ResourceKind::uniform_buffer),
              limits.maxPerStageDescriptorUniformBuffers);
  for (const Resource& resource : interface.resources) {
    const size_t bytes = resource.layout.fixed_bytes;
    check_limit(device, "maxBoundDescriptorSets", uint64_t{resource.set} + 1,
                limits.maxBoundDescriptorSets);
    if (resource.kind == ResourceKind::push_constants) {
      check_limit(device, "maxPushConstantsSize", bytes, limits.maxPushConstantsSize);
    } else if (resource.kind == ResourceKind::uniform_buffer) {
      check_limit(device, "maxUniformBufferRange", bytes, limits.maxUniformBufferRange);
    } else {
      check_limit(device, "maxStorageBufferRange", bytes, limits.maxStorageBufferRange);
    }
  }
}

void check_limit(const vulkan::Device& device, std::string_view name, uint64_t needed,
                 uint64_t most) {
  if (needed <= most) return;
  throw InputError("it needs a {} of {}, and {} has {}", name, needed, device.name(), most);
}

}  // namespace cull::shaders
