#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libcull/scene/placement.h"

namespace cull {

enum class Interpolation : uint8_t { step, linear, cubic };

/// A value over time, as glTF defines it. It holds its first and last values outside its keys.
struct Curve {
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< In seconds, never falling. Empty if nothing is animated.
  /// Key after key. A cubic key is an in-tangent, a value and an out-tangent.
  std::vector<float> values;

  [[nodiscard]] bool empty() const { return times.empty(); }
  [[nodiscard]] size_t values_per_key(size_t width) const {
    return interpolation == Interpolation::cubic ? 3 * width : width;
  }

  /// Fills `value`, whose size is the curve's width.
  void sample(double time, std::span<double> value) const;
  /// For a curve of quaternions stored as x, y, z, w.
  [[nodiscard]] Eigen::Quaterniond sample_rotation(double time) const;
};

/// Everything that time does to one node.
struct NodeMotion {
  uint32_t node = 0;
  Placement rest;  ///< Supplies the parts that have no curve.
  Curve translation;
  Curve rotation;
  Curve scale;
  Curve morph_weights;
  Curve visibility;  ///< Hidden where 0.

  [[nodiscard]] bool moves_node() const {
    return !translation.empty() || !rotation.empty() || !scale.empty();
  }
  [[nodiscard]] Transform local_at(double time) const;
  [[nodiscard]] double end_time() const;
};

}  // namespace cull
