#pragma once

#include <map>

#include "libcull/backend/vulkan/depth_image.h"
#include "libcull/backend/vulkan/device_scene.h"
#include "libcull/backend/vulkan/device_set.h"

namespace cull::vulkan {

/// The items of a set, less those of another, to be drawn in one style.
struct DeviceDraws {
  const FrameView& frame;
  const DeviceSet& items;
  const DeviceSet* except = nullptr;
  DrawStyle style;
};

/// Draws with compute shaders, to the same bits as raster::Rasterizer. The host never learns how
/// much a pass draws.
class DeviceRasterizer {
 public:
  DeviceRasterizer(CommandStream& stream, const VulkanOptions& options)
      : stream_(&stream),
        is_enabled_(!options.draws_on_host && stream.has_wide_numbers()),
        queued_triangles_(options.queued_triangles) {}

  [[nodiscard]] bool is_enabled() const { return is_enabled_; }
  /// Whether the scene and such an image fit the device. The first call for a scene uploads it,
  /// and each catches up with its pose, so this comes before every draw.
  bool prepare(const FrameView& frame, raster::Ids ids);

  /// Adds its fragments and triangles to `counts`.
  void draw(const DeviceDraws& draws, raster::Load load, DepthImage& image, const Slice& counts);
  /// Adds to a Proposal for each blended item the fragments that pass the image, which has ids.
  void propose_blended(const DeviceDraws& draws, DepthImage& image, const Slice& proposals);

 private:
  struct Output {
    int kind;
    int layers;
    Slice samples;
    Slice counts;
    Slice tally;  ///< Where the fragments are noted: the counts, or proposals.
    Order order;
  };

  void reserve_queue(const DeviceScene& scene);
  void run(const DeviceDraws& draws, const Output& output);

  CommandStream* stream_;
  bool is_enabled_;
  size_t queued_triangles_;
  std::map<std::weak_ptr<const void>, std::optional<DeviceScene>, std::owner_less<>> scenes_;
  Slice primitives_;
  Slice first_tiles_;
};

}  // namespace cull::vulkan
