#pragma once

#include <cstddef>
#include <cstdint>

namespace cull {

/// In the order in which the stages are made exact.
enum class FalseCause : uint8_t {
  overflow,
  mapping,
  compare,
  rounding,
  reduction,
  footprint,
  near_plane,
  projection,
  bounds,
  portal,
  sampling,
  occluder,
  stale,
  unjustified,
};
inline constexpr size_t kFalseCauses = 14;

/// `unexplained` is a hidden box that was drawn for no known reason.
enum class MissedCause : uint8_t {
  bypass,
  bias,
  stale,
  occluders,
  cell,
  mip,
  rect,
  unexplained,
  bounds
};
inline constexpr size_t kMissedCauses = 9;

}  // namespace cull
