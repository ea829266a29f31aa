#pragma once

#include "libcull/backend/vulkan/command_stream.h"
#include "libcull/backend/vulkan/raster_interface.h"

namespace cull::vulkan {

/// Host images that are used again when nothing else holds them, since a new one costs more in
/// page faults than a read-back does.
using SpareTargets = std::vector<std::shared_ptr<raster::Target>>;

/// Depth, and perhaps ids, on the device, on the host or on both. Each side catches up when it is
/// asked for. With ids the device holds keys; see kWritesKeys.
class DepthImage final : public RemoteDepth {
 public:
  /// It holds nothing until it is cleared or changed on the host.
  DepthImage(std::shared_ptr<CommandStream> stream, std::shared_ptr<SpareTargets> spares,
             const raster::Viewport& viewport, raster::Ids ids);

  static size_t bytes_for(const raster::Viewport& viewport, raster::Ids ids);

  [[nodiscard]] const raster::Viewport& viewport() const { return viewport_; }
  [[nodiscard]] raster::Ids ids() const { return ids_; }
  /// A dispatch with an invocation for every kCensusRows samples of a column.
  [[nodiscard]] Dispatch over_columns(std::span<const uint32_t> spirv, const Slice& output);

  void prefetch() override;
  const raster::Target& image() override;
  raster::Target& change_on_host(raster::Load load);
  /// The depth or the keys, for a draw to write.
  const Slice& change_on_device(raster::Load load);
  /// The depth alone, on the device.
  const Slice& depth();
  /// The other must have the same viewport and ids.
  void copy_from(DepthImage& other);

 private:
  raster::Target& host();
  const Slice& samples();

  std::shared_ptr<CommandStream> stream_;
  std::shared_ptr<SpareTargets> spares_;
  raster::Viewport viewport_;
  raster::Ids ids_;
  std::shared_ptr<raster::Target> host_;
  bool is_on_host_ = false;
  Later<std::span<const uint32_t>> on_its_way_;
  Slice samples_;  ///< These two are empty when out of date.
  Slice depth_;
};

}  // namespace cull::vulkan
