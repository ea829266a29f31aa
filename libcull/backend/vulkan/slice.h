#pragma once

#include <cstddef>
#include <memory>

namespace cull::vulkan {

struct Buffer;

/// The most that a device can ask of where a binding starts.
inline constexpr size_t kSliceAlignment = 256;

/// Part of a buffer, which stays its own for as long as any copy of it lasts.
struct Slice {
  std::shared_ptr<const Buffer> buffer;
  size_t offset = 0;
  size_t bytes = 0;

  explicit operator bool() const { return buffer != nullptr; }
  [[nodiscard]] Slice part(size_t start, size_t size) const {
    return {buffer, offset + start, size};
  }
};

}  // namespace cull::vulkan
