#pragma once

#include "libcull/io/capture/capture.h"
#include "libcull/scene/view.h"

namespace cull::audits {

/// A capture's matrices as an affine map to (x w, y w, t). There x and y are pixels from the
/// viewport's top left, t is the distance along the view axis, and w is t in perspective and
/// otherwise 1. An orthographic t is measured from the near plane.
class CapturedCamera {
 public:
  /// Throws InputError if the matrices are those of no camera.
  CapturedCamera(const Conventions& conventions, Size viewport);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool is_orthographic() const { return is_orthographic_; }
  /// What the matrices write. Only a perspective one shows this by itself.
  [[nodiscard]] bool is_reversed() const { return is_reversed_; }
  [[nodiscard]] const Eigen::Affine3d& from_world() const { return from_world_; }
  [[nodiscard]] const Eigen::Affine3d& to_world() const { return to_world_; }

  /// The distance of a stored value. It never exceeds the far plane's, which the sky has.
  [[nodiscard]] double distance(const DepthMeaning& meaning, double value,
                                const Eigen::Vector2d& pixel) const {
    if (meaning.encoding == DepthEncoding::linear) {
      // Nothing can lie at the eye, so that is a cleared target.
      if (value == 0) return far_at(pixel);
      return std::min(value * meaning.scale + eye_distance_, far_at(pixel));
    }
    const double reverse = meaning.encoding == DepthEncoding::reverse ? value : 1 - value;
    return distance_of_reverse(std::max(reverse, 0.0), pixel);
  }
  /// These differ between pixels only if the near plane is oblique.
  [[nodiscard]] double near_at(const Eigen::Vector2d& pixel) const {
    return distance_of_reverse(1, pixel);
  }
  [[nodiscard]] double far_at(const Eigen::Vector2d& pixel) const {
    return distance_of_reverse(0, pixel);
  }
  [[nodiscard]] double least_near() const { return least_near_; }
  [[nodiscard]] double most_far() const { return most_far_; }

 private:
  [[nodiscard]] double distance_of_reverse(double reverse, const Eigen::Vector2d& pixel) const {
    if (is_orthographic_) return (1 - reverse) * depth_scale_;
    const Eigen::Vector3d& plane = depth_at_infinity_;
    const double above = reverse - (plane.x() * pixel.x() + plane.y() * pixel.y() + plane.z());
    return above > 0 ? depth_scale_ / above : std::numeric_limits<double>::infinity();
  }
  void set_rows(const Eigen::Matrix<double, 3, 4>& rows);
  void read_orthographic(const Conventions& conventions, Eigen::Matrix4d clip);
  void read_perspective(const Eigen::Matrix4d& clip);

  Size size_;
  bool is_orthographic_ = false;
  bool is_reversed_ = false;
  Eigen::Affine3d from_world_ = Eigen::Affine3d::Identity();
  Eigen::Affine3d to_world_ = Eigen::Affine3d::Identity();
  /// Reverse depth is depth_scale / t + depth_at_infinity . (x, y, 1), or 1 - t / depth_scale.
  double depth_scale_ = 0;
  Eigen::Vector3d depth_at_infinity_ = Eigen::Vector3d::Zero();
  double eye_distance_ = 0;
  double least_near_ = 0;
  double most_far_ = 0;
};

}  // namespace cull::audits
