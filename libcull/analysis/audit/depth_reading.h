#pragma once

#include <span>

#include "libcull/analysis/audit/captured_camera.h"

namespace cull::audits {

/// A capture's depth as distances, under one set of conventions. Pixels count from the top left of
/// the viewport. The capture must outlive this.
class DepthReading {
 public:
  /// Throws InputError if the capture's parts do not fit each other.
  DepthReading(const Capture& capture, const Conventions& conventions, double tolerance);

  [[nodiscard]] const CapturedCamera& camera() const { return camera_; }
  [[nodiscard]] int samples() const { return static_cast<int>(images_.size()); }
  [[nodiscard]] Eigen::Vector2d position(int x, int y, int sample) const {
    return positions_[sample] + Eigen::Vector2d(x, y);
  }
  /// Where a pixel lies in the texture.
  [[nodiscard]] int stored_x(int x) const { return viewport_.x + x; }
  [[nodiscard]] int stored_y(int y) const {
    return viewport_.y + (starts_at_bottom_ ? viewport_.height - 1 - y : y);
  }
  [[nodiscard]] float value(int x, int y, int sample) const {
    return images_[sample].at(stored_x(x), stored_y(y));
  }

  /// Infinite for the sky.
  [[nodiscard]] double distance(int x, int y, int sample) const {
    const Eigen::Vector2d at = position(x, y, sample);
    const double found = camera_.distance(meaning_, value(x, y, sample), at);
    return found < camera_.far_at(at) ? found : std::numeric_limits<double>::infinity();
  }
  /// What is nearer than the first is clearly before the surface, and what is farther than the
  /// second is clearly behind it.
  [[nodiscard]] double least_distance(int x, int y, int sample) const {
    return (1 - tolerance_) * shifted(x, y, sample, -1);
  }
  [[nodiscard]] double most_distance(int x, int y, int sample) const {
    return (1 + tolerance_) * shifted(x, y, sample, 1);
  }
  /// The distance with the value moved away by this many of its format's steps.
  [[nodiscard]] double shifted(int x, int y, int sample, double steps) const;

  /// Throws InputError, naming the pixel, if a value cannot be of the encoding. It also throws if
  /// all lie on the near plane, which would justify any cull.
  void check_values() const;

 private:
  std::span<const DepthImage> images_;
  TextureArea viewport_;
  CapturedCamera camera_;
  DepthMeaning meaning_;
  bool starts_at_bottom_;
  double tolerance_;
  std::vector<Eigen::Vector2d> positions_;
};

inline double DepthReading::shifted(int x, int y, int sample, double steps) const {
  const float stored = value(x, y, sample);
  const bool is_linear = meaning_.encoding == DepthEncoding::linear;
  if (is_linear && (stored == 0 || std::isinf(stored))) return distance(x, y, sample);
  // A GPU works depth out in floats. An orthographic one is a difference of numbers near 1.
  constexpr double kFloatError = 0x1p-22;
  const double magnitude = camera_.is_orthographic() && !is_linear ? 1 : std::abs(stored);
  const double step = step_at(images_[sample].format, stored) + kFloatError * magnitude;
  const bool grows_away =
      is_linear ? meaning_.scale > 0 : meaning_.encoding == DepthEncoding::standard;
  const double moved = stored + (grows_away ? steps : -steps) * step;
  // Exactly 0 would be the sky.
  return camera_.distance(meaning_, moved == 0 ? 1e-300 : moved, position(x, y, sample));
}

}  // namespace cull::audits
