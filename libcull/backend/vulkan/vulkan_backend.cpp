#include "libcull/backend/proposer.h"
#include "libcull/backend/vulkan/device_parts.h"

namespace cull::vulkan {
namespace {

class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(const VulkanOptions& options) : parts_(options) {}

  [[nodiscard]] std::string name() const override { return "vulkan"; }
  [[nodiscard]] std::string device() const override {
    return parts_.stream->device_name() +
           (parts_.rasterizer.is_enabled() ? "" : ", with draws on the host");
  }

  void check_fits(const raster::Viewport& viewport, uint32_t item_count) const override {
    parts_.stream->check_slice(DepthImage::bytes_for(viewport, raster::Ids::none),
                               "the depth image");
    parts_.stream->check_slice(sizeof(float) * kernels::kBoundsWords * item_count,
                               "the items' bounds");
  }

  std::unique_ptr<Workspace> make_workspace() override { return make_device_workspace(parts_); }
  std::unique_ptr<Proposer> make_proposer() override { return make_device_proposer(parts_); }

  [[nodiscard]] int frames_ahead(const raster::Viewport& viewport) const override {
    // Each frame keeps its depth until it is judged. A submit's own cost is soon spread thin.
    constexpr size_t kImageBytes = size_t{72} << 20;
    return static_cast<int>(
        std::min<size_t>(kImageBytes / DepthImage::bytes_for(viewport, raster::Ids::none), 8));
  }
  void start() override { parts_.stream->start(); }

 private:
  DeviceParts parts_;
};

}  // namespace
}  // namespace cull::vulkan

namespace cull {

std::unique_ptr<Backend> make_vulkan_backend(const VulkanOptions& options) {
  return std::make_unique<vulkan::VulkanBackend>(options);
}

}  // namespace cull
