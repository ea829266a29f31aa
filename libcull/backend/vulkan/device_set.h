#pragma once

#include "libcull/backend/vulkan/command_stream.h"

namespace cull::vulkan {

/// Verdicts in device memory, and perhaps their compacted list. It is written only once.
struct DeviceSet {
  /// With these items drawn and the rest outside.
  static DeviceSet of(CommandStream& stream, const ItemSet& items);
  /// For a test to write.
  static DeviceSet blank(CommandStream& stream, uint32_t item_count, Output output);

  /// In words. Each plane starts where a binding may.
  [[nodiscard]] size_t plane_stride() const;
  [[nodiscard]] Slice drawn() const;
  [[nodiscard]] Later<Verdicts> read_verdicts(CommandStream& stream) const;
  [[nodiscard]] Later<std::vector<uint32_t>> read_list(CommandStream& stream) const;

  uint32_t words = 0;
  int list_stride = 0;
  Slice planes;
  Slice list_count;
  Slice list;
};

}  // namespace cull::vulkan
