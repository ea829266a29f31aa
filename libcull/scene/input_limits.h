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
/// Counts a skinned or morphed mesh again for each node that deforms it.
inline constexpr Limit kVertexLimit{3 * kTriangleLimit.most, "vertices"};
/// What a scene file may unpack to, whatever its own size.
inline constexpr Limit kDecodedByteLimit{uint64_t{1} << 34, "bytes of decoded scene data"};
inline constexpr Limit kBareAccessorLimit{uint64_t{1} << 24,
                                          "elements in an accessor without data"};
inline constexpr Limit kMaskSideLimit{16384, "texels along a side of an alpha mask"};
inline constexpr Limit kFrameLimit{uint64_t{1} << 20, "frames"};

/// The largest magnitude of a coordinate, so that products of two stay finite as floats.
inline constexpr double kLargestCoordinate = 1e15;

/// Whether no entry of an Eigen matrix is NaN or past that, and the words for one that is.
template <class Matrix>
bool is_within_reach(const Matrix& numbers) {
  return (numbers.array().abs() <= static_cast<typename Matrix::Scalar>(kLargestCoordinate)).all();
}
inline constexpr std::string_view kOutOfReach = "is NaN, infinite or past the limit of 1e15";

}  // namespace cull
