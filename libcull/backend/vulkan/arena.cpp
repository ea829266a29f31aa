#include "libcull/backend/vulkan/arena.h"

#include <algorithm>

namespace cull::vulkan {

Slice Arena::take(size_t bytes) {
  constexpr size_t kSharedBytes = size_t{4} << 20;
  const size_t padded = round_up(std::max<size_t>(bytes, 1), kSliceAlignment);
  if (padded > kSharedBytes / 2) return {idle_buffer(padded), 0, bytes};
  if (padded > rest_.bytes) rest_ = {idle_buffer(kSharedBytes), 0, kSharedBytes};
  Slice taken = rest_.part(0, bytes);
  rest_ = rest_.part(padded, rest_.bytes - padded);
  return taken;
}

std::shared_ptr<const Buffer> Arena::idle_buffer(size_t bytes) {
  const auto is_idle = [](const auto& buffer) { return buffer.use_count() == 1; };
  size_t idle_bytes = 0;
  for (const auto& buffer : buffers_) {
    if (!is_idle(buffer)) continue;
    if (buffer->bytes >= bytes && buffer->bytes <= bytes + bytes / 2) return buffer;
    idle_bytes += buffer->bytes;
  }
  constexpr size_t kMostIdleBytes = size_t{128} << 20;
  if (idle_bytes > kMostIdleBytes) std::erase_if(buffers_, is_idle);

  // A slice can outlast its backend, so its buffer keeps the device open.
  struct Owner {
    std::shared_ptr<const Device> device;
    Buffer buffer;
  };
  using Usage = vk::BufferUsageFlagBits;
  const auto owner = std::make_shared<Owner>(
      Owner{device_,
            device_->make_buffer(bytes, memory_, Usage::eStorageBuffer | Usage::eIndirectBuffer)});
  return buffers_.emplace_back(owner, &owner->buffer);
}

}  // namespace cull::vulkan
