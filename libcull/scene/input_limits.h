#pragma once

#include <cstdint>
#include <string_view>

#include "libcull/scene/error.h"

namespace cull {

/// The most of something that an input may ask for. Check before allocating.
struct Limit {
  uint64_t most;
  std::string_view unit;

  void check(uint64_t count) const {
    if (count > most) throw InputError("{} {} is past the limit of {}", count, unit, most);
  }
};

inline constexpr Limit kViewportSideLimit{8192, "pixels along a side of the viewport"};
inline constexpr Limit kObjectLimit{uint64_t{1} << 22, "objects"};
inline constexpr Limit kItemLimit{uint64_t{1} << 24, "clusters"};
/// Counts each mesh once, however many objects draw it.
inline constexpr Limit kTriangleLimit{uint64_t{1} << 27, "triangles"};
inline constexpr Limit kFrameLimit{uint64_t{1} << 20, "frames"};

/// The largest magnitude of a coordinate, so that products of two stay finite as floats.
inline constexpr double kLargestCoordinate = 1e15;

}  // namespace cull
