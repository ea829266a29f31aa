#pragma once

#include "libcull/backend/vulkan/device_rasterizer.h"

namespace cull::vulkan {

/// What the workspaces and proposers of one backend share.
struct DeviceParts {
  explicit DeviceParts(const VulkanOptions& options)
      : stream(std::make_shared<CommandStream>(options)), rasterizer(*stream, options) {}

  [[nodiscard]] std::shared_ptr<DepthImage> make_image(const raster::Viewport& viewport,
                                                       raster::Ids ids) const {
    return std::make_shared<DepthImage>(stream, spare_targets, viewport, ids);
  }

  std::shared_ptr<CommandStream> stream;
  DeviceRasterizer rasterizer;
  raster::Rasterizer host_rasterizer;  ///< For what the device cannot draw.
  std::shared_ptr<SpareTargets> spare_targets = std::make_shared<SpareTargets>();
};

std::unique_ptr<Workspace> make_device_workspace(DeviceParts& parts);
std::unique_ptr<Proposer> make_device_proposer(DeviceParts& parts);

}  // namespace cull::vulkan
