#pragma once

#include <cstdint>
#include <optional>

#include "libcull/scene/view.h"

namespace cull {

enum class UpAxis { y, z };

inline Eigen::Vector3d up_vector(UpAxis axis) {
  return Eigen::Vector3d::Unit(axis == UpAxis::y ? 1 : 2);
}

/// How a path becomes frames.
struct TimelineOptions {
  Size size;
  std::optional<int64_t> frames;  ///< Resample evenly, both ends included.
  std::optional<double> fps;      ///< The same, by rate. With neither, a frame a row.
  int samples = 1;
  bool jitter = false;  ///< TAA jitter, for shots that state none.
  double render_scale = 1;
  UpAxis up = UpAxis::y;
};

}  // namespace cull
