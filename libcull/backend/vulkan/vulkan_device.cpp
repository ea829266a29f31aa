#include "libcull/backend/vulkan/vulkan_device.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "libcull/backend/vulkan/device_failure.h"

namespace cull::vulkan {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL pass_on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data,
                                               void* options) {
  static_cast<const VulkanOptions*>(options)->on_validation_message(data->pMessage);
  return VK_FALSE;
}

int preference(vk::PhysicalDeviceType type) {
  if (type == vk::PhysicalDeviceType::eDiscreteGpu) return 3;
  return type == vk::PhysicalDeviceType::eCpu ? 1 : 2;
}

std::optional<uint32_t> find_queue_family(const vk::raii::PhysicalDevice& device,
                                          vk::QueueFlags needs) {
  const auto families = device.getQueueFamilyProperties();
  for (uint32_t family = 0; family < families.size(); ++family) {
    if ((families[family].queueFlags & needs) == needs) return family;
  }
  return std::nullopt;
}

bool is_named(const std::string& wanted, size_t index, const char* name) {
  // One digit is an index; more, as in 4090, are part of a name.
  if (wanted.size() == 1) return wanted == std::to_string(index);
  return strcasestr(name, wanted.c_str()) != nullptr;
}

}  // namespace

Device::Device(VulkanOptions options, vk::QueueFlags queue_needs) : options_(std::move(options)) {
  open_instance();
  choose_physical_device(queue_needs);
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family_, .queueCount = 1, .pQueuePriorities = &priority};
  choose_features();
  const vk::PhysicalDeviceFeatures2 features = chain_features();
  device_ = physical_.createDevice(
      {.pNext = &features, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue});
  queue_ = device_.getQueue(queue_family_, 0);
}

uint32_t Device::api_version() const {
  return std::min<uint32_t>(properties_.apiVersion, VK_API_VERSION_1_3);
}

vk::PhysicalDeviceFeatures2 Device::chain_features() {
  features_.v11.pNext = &features_.v12;
  features_.v12.pNext = api_version() >= VK_API_VERSION_1_3 ? &features_.v13 : nullptr;
  return {.pNext = api_version() >= VK_API_VERSION_1_2 ? &features_.v11 : nullptr,
          .features = features_.core};
}

void Device::choose_features() {
  vk::PhysicalDeviceFeatures2 offered = chain_features();
  (*physical_).getFeatures2(&offered, *physical_.getDispatcher());
  features_.core = offered.features;
  if (options_.every_feature) return;
  features_ = {.core = {.shaderFloat64 = offered.features.shaderFloat64,
                        .shaderInt64 = offered.features.shaderInt64},
               .v12 = {.shaderBufferInt64Atomics = features_.v12.shaderBufferInt64Atomics}};
}

void Device::open_instance() {
  const bool validates = static_cast<bool>(options_.on_validation_message);
  const vk::ApplicationInfo application{.pApplicationName = "cullcheck",
                                        .apiVersion = VK_API_VERSION_1_3};
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const auto hazards = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
  const vk::ValidationFeaturesEXT features{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &hazards};
  try {
    instance_ = context_.emplace().createInstance({.pNext = validates ? &features : nullptr,
                                                   .pApplicationInfo = &application,
                                                   .enabledLayerCount = validates ? 1U : 0U,
                                                   .ppEnabledLayerNames = &layer,
                                                   .enabledExtensionCount = validates ? 1U : 0U,
                                                   .ppEnabledExtensionNames = &extension});
  } catch (const std::runtime_error& error) {
    throw SystemError(
        "no Vulkan driver could be started ({}). Install your GPU's driver, or "
        "mesa-vulkan-drivers for a software one, or use the cpu backend",
        error.what());
  }
  if (!validates) return;
  using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
  vk::DebugUtilsMessengerCreateInfoEXT messenger{
      .messageSeverity = Severity::eWarning | Severity::eError,
      .messageType = vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation,
      .pUserData = &options_};
  // Newer headers declare the callback with C++ types of the same layout.
  messenger.pfnUserCallback =
      reinterpret_cast<decltype(messenger.pfnUserCallback)>(pass_on_message);
  messenger_ = instance_.createDebugUtilsMessengerEXT(messenger);
}

void Device::choose_physical_device(vk::QueueFlags queue_needs) {
  std::vector<vk::raii::PhysicalDevice> devices = instance_.enumeratePhysicalDevices();
  std::vector<std::string> usable;
  int best = 0;
  for (size_t index = 0; index < devices.size(); ++index) {
    const vk::PhysicalDeviceProperties properties = devices[index].getProperties();
    const std::optional<uint32_t> family = find_queue_family(devices[index], queue_needs);
    if (!family || properties.apiVersion < VK_API_VERSION_1_1) continue;
    const char* name = properties.deviceName.data();
    usable.push_back(fmt::format("{} ({})", index, name));
    if (is_named(options_.device, index, name) && preference(properties.deviceType) > best) {
      best = preference(properties.deviceType);
      physical_ = std::move(devices[index]);
      properties_ = properties;
      queue_family_ = *family;
    }
  }
  if (usable.empty()) throw SystemError("the Vulkan driver offers no device with Vulkan 1.1");
  if (best == 0) {
    throw InputError("no Vulkan device matches '{}'; the devices are {}", options_.device,
                     fmt::join(usable, ", "));
  }
}

vk::raii::DeviceMemory Device::allocate(const vk::MemoryRequirements& needs, Memory memory) const {
  using Flag = vk::MemoryPropertyFlagBits;
  // Vulkan guarantees the required kinds. Uncached host memory would be very slow to read back.
  const vk::MemoryPropertyFlags required =
      memory == Memory::host ? Flag::eHostVisible | Flag::eHostCoherent : Flag::eDeviceLocal;
  const vk::MemoryPropertyFlags preferred =
      memory == Memory::host ? required | Flag::eHostCached : required;
  const vk::PhysicalDeviceMemoryProperties properties = physical_.getMemoryProperties();
  for (const vk::MemoryPropertyFlags flags : {preferred, required}) {
    for (uint32_t type = 0; type < properties.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1) != 0 &&
          (properties.memoryTypes[type].propertyFlags & flags) == flags) {
        return reporting_failure(*this, [&] {
          return device_.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = type});
        });
      }
    }
  }
  throw SystemError("{} has no memory of the kind needed", name());
}

Buffer Device::make_buffer(size_t bytes, Memory memory, vk::BufferUsageFlags usage) const {
  using Usage = vk::BufferUsageFlagBits;
  Buffer buffer{.bytes = std::max<size_t>(bytes, 16)};
  buffer.handle = reporting_failure(*this, [&] {
    return device_.createBuffer(
        {.size = buffer.bytes, .usage = usage | Usage::eTransferSrc | Usage::eTransferDst});
  });
  buffer.memory = allocate(buffer.handle.getMemoryRequirements(), memory);
  buffer.handle.bindMemory(*buffer.memory, 0);
  if (memory == Memory::host) {
    buffer.mapped = static_cast<std::byte*>(buffer.memory.mapMemory(0, VK_WHOLE_SIZE));
  }
  return buffer;
}

void Device::check_storage(size_t bytes, std::string_view what) const {
  const uint32_t most = properties_.limits.maxStorageBufferRange;
  if (bytes <= most) return;
  throw InputError(
      "{} would take {} MiB, past the limit of {} MiB a buffer on {} (maxStorageBufferRange)", what,
      divide_rounding_up(bytes, size_t{1} << 20), most >> 20, name());
}

}  // namespace cull::vulkan
