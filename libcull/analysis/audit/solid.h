// A captured bound as the camera sees it. All of it is in doubles, and none is shared with the
// kernels, whose kind of work it judges.
#pragma once

#include "libcull/analysis/audit/captured_camera.h"

namespace cull::audits {

/// In pixels. A rasterizer snaps vertices to 1/256, which moves edges and slopes by less than this.
inline constexpr double kSnap = 1.0 / 128;

/// Both ends included.
struct PixelRect {
  int left = 0;
  int top = 0;
  int right = -1;
  int bottom = -1;

  [[nodiscard]] bool empty() const { return left > right || top > bottom; }
  [[nodiscard]] int64_t area() const {
    return empty() ? 0 : int64_t{right - left + 1} * (bottom - top + 1);
  }
  [[nodiscard]] PixelRect within(const PixelRect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
};

/// Quick limits on where a bound can be: a little loose, and never too tight.
struct Footprint {
  PixelRect rect;  ///< Empty if it is out of view.
  double nearest = 0;
};

Footprint footprint_of(const CapturedCamera& camera, const CapturedObjects& objects, size_t object);

/// Distances along a ray.
struct Stretch {
  double entry;
  double exit;

  [[nodiscard]] bool empty() const { return !(entry <= exit); }
};

class Solid {
 public:
  /// The camera must outlive this.
  Solid(const CapturedCamera& camera, const CapturedObjects& objects, size_t object);

  /// Where the ray through a position in pixels is inside it, past the near plane.
  [[nodiscard]] Stretch along(const Eigen::Vector2d& position) const;
  /// The same, widened to hold every ray within `kSnap`. Only a box's faces can be a mesh's own.
  [[nodiscard]] Stretch along_snapped(const Eigen::Vector2d& position) const;
  /// Holds that of every ray through these pixels.
  [[nodiscard]] Stretch along_any(const PixelRect& pixels) const;

 private:
  [[nodiscard]] Stretch through_box(const Eigen::Vector2d& position, const Eigen::Vector2d& spread,
                                    double near) const;

  const CapturedCamera* camera_;
  Eigen::Vector3d half_sizes_;
  bool is_sphere_;
  /// Times (x, y, 1), these give a ray in the object's space, from the bound's centre.
  Eigen::Matrix3d origin_;
  Eigen::Matrix3d direction_;
};

}  // namespace cull::audits
