// Captures whose answers can be worked out by hand: 64x64 pixels and 90 degrees from the origin,
// so that column = 32 + 32 x / d and row = 32 - 32 y / d, with reverse depth 0.1 / d.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "libcull/analysis/audit/audit.h"
#include "tests/support/refusal.h"

namespace cull::testing {

using Files = std::map<std::string, std::string>;

inline const std::string kCameraToml =
    "[camera]\nview_projection = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0.1], [0, 0, -1, 0]]\n";
inline const std::string kDepthToml =
    "[depth]\nfile = \"depth.npy\"\nencoding = \"reverse\"\norigin = \"top-left\"\n";

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A wall at distance 5 over the rows from `first_row` down, and sky above.
inline DepthImage wall_depth(int first_row = 0) {
  DepthImage image{64, 64, TexelFormat::r32f, std::vector(size_t{64} * 64, 0.02F)};
  std::fill_n(image.values.begin(), 64 * first_row, 0.0F);
  return image;
}

inline Capture wall_capture(int first_row = 0) {
  Capture capture{.source = "wall", .samples = {wall_depth(first_row)}};
  capture.conventions.projection << 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0.1, 0, 0, -1, 0;
  return capture;
}

/// A flat box over these columns and rows.
inline CapturedBound card(double left, double top, double right, double bottom, double distance,
                          bool is_drawn = false) {
  const double unit = distance / 32;
  return {{((left + right) / 2 - 32) * unit, (32 - (top + bottom) / 2) * unit, -distance},
          {(right - left) / 2 * unit, (bottom - top) / 2 * unit, 0},
          false,
          is_drawn};
}

inline Capture parse_files(const std::string& toml, const Files& files) {
  return parse_capture(toml, [&](const std::string& name) {
    return name == "depth.npy" && !files.contains(name) ? encode_depth(wall_depth(), Container::npy)
                                                        : files.at(name);
  });
}

}  // namespace cull::testing
