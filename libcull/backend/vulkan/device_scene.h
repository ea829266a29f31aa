#pragma once

#include <optional>

#include "libcull/backend/frame_view.h"
#include "libcull/backend/vulkan/command_stream.h"
#include "libcull/backend/vulkan/raster_interface.h"

namespace cull::vulkan {

/// A scene's geometry in device memory, as raster_interface.h lays it out.
struct DeviceScene {
  /// Nothing if one of its buffers would be too large.
  static std::optional<DeviceScene> upload(CommandStream& stream, const FrameView& frame);

  /// Catches up with the shapes that deform.
  void follow(CommandStream& stream, const FrameView& frame);
  /// A DeviceDraw for each item.
  const Slice& draws(CommandStream& stream, const FrameView& frame, const DrawStyle& style);

  Slice vertices;
  Slice triangles;
  Slice alpha;
  Slice batches;
  Slice item_batches;
  Slice listed;                  ///< Room for all of `item_batches`, twice.
  uint64_t drawn_triangles = 0;  ///< With every item drawn.
  bool has_masks = false;

 private:
  struct Deforming {
    uint32_t shape;
    uint64_t revision;
    size_t first_vertex;
  };
  struct Placed {
    uint64_t frame_serial;
    DrawStyle style;
    Slice draws;
  };

  std::vector<Deforming> deforming_;
  std::vector<Placed> placed_;
};

}  // namespace cull::vulkan
