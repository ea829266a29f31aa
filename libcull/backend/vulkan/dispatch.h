#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "libcull/backend/vulkan/slice.h"

namespace cull::vulkan {

inline constexpr uint32_t kBindings = 12;
/// What stands in for an empty binding. A shader may write to it what nobody wants.
inline constexpr size_t kPlaceholderBytes = 16384;

using Specialization = std::array<int32_t, 5>;
using PushConstants = std::array<int32_t, 20>;

template <class Constants>
PushConstants pushed(const Constants& constants) {
  static_assert(sizeof constants <= sizeof(PushConstants));
  PushConstants words{};
  std::memcpy(words.data(), &constants, sizeof constants);
  return words;
}

/// Whether a command waits for those before it. A copy can go alongside only another copy.
enum class Order : uint8_t { after, alongside };

struct Dispatch {
  std::span<const uint32_t> spirv;  ///< Its address names it, so it must be static.
  Specialization specialization{};
  PushConstants push_constants{};
  std::vector<Slice> buffers;  ///< By binding.
  std::array<uint32_t, 2> groups{1, 1};
  Slice indirect_groups;  ///< If set, it is read in place of `groups`.
  Order order = Order::after;
};

}  // namespace cull::vulkan
