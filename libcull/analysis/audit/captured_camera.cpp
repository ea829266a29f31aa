#include "libcull/analysis/audit/captured_camera.h"

namespace cull::audits {

CapturedCamera::CapturedCamera(const Conventions& conventions, Size viewport) : size_(viewport) {
  Eigen::Matrix4d clip =
      conventions.projection * conventions.view.value_or(Eigen::Matrix4d::Identity());
  is_orthographic_ = clip.row(3).head<3>().isZero(0);
  const double w_scale = is_orthographic_ ? clip(3, 3) : clip.row(3).head<3>().norm();
  if (!(w_scale > 0)) throw InputError("the camera's matrix is singular");
  clip /= w_scale;

  // From here on the rows give pixels, and depth from 0 to 1, each times w.
  const Eigen::Vector2d half(viewport.width / 2.0, viewport.height / 2.0);
  const Eigen::Vector2d centre = half + conventions.jitter;
  clip.row(0) = half.x() * clip.row(0) + centre.x() * clip.row(3);
  clip.row(1) =
      (conventions.clip_y_down ? 1 : -1) * half.y() * clip.row(1) + centre.y() * clip.row(3);
  clip.row(2) = (clip.row(2) - conventions.clip_z_min * clip.row(3)) / (1 - conventions.clip_z_min);
  if (is_orthographic_) {
    read_orthographic(conventions, clip);
  } else {
    read_perspective(clip);
  }

  least_near_ = std::numeric_limits<double>::infinity();
  for (const int corner : {0, 1, 2, 3}) {
    const Eigen::Vector2d pixel(corner & 1 ? viewport.width : 0, corner & 2 ? viewport.height : 0);
    if (!std::isfinite(near_at(pixel)) || !(depth_scale_ > 0)) {
      throw InputError("the camera's matrix has no near plane in front of the eye");
    }
    least_near_ = std::min(least_near_, near_at(pixel));
    most_far_ = std::max(most_far_, far_at(pixel));
  }
}

void CapturedCamera::set_rows(const Eigen::Matrix<double, 3, 4>& rows) {
  const Eigen::Matrix3d linear = rows.leftCols<3>();
  if (!(std::abs(linear.determinant()) > 1e-9 * linear.rowwise().norm().prod())) {
    throw InputError("the camera's matrix is singular");
  }
  from_world_.affine() = rows;
  to_world_ = from_world_.inverse();
}

void CapturedCamera::read_perspective(const Eigen::Matrix4d& clip) {
  Eigen::Matrix<double, 3, 4> rows;
  rows << clip.topRows<2>(), clip.row(3);
  set_rows(rows);
  Eigen::RowVector4d depth = clip.row(2) * to_world_.matrix();
  is_reversed_ = depth.w() > 0;
  if (!is_reversed_) depth = Eigen::RowVector4d::UnitZ() - depth;
  depth_at_infinity_ = depth.head<3>();
  depth_scale_ = depth.w();
}

void CapturedCamera::read_orthographic(const Conventions& conventions, Eigen::Matrix4d clip) {
  is_reversed_ = conventions.depth.encoding == DepthEncoding::reverse;
  double depth_at_eye = 0;
  if (conventions.depth.encoding == DepthEncoding::linear) {
    if (!conventions.view) {
      throw InputError("linear depth in an orthographic view needs view and projection apart");
    }
    depth_at_eye = clip.row(2).dot(conventions.view->inverse().col(3));
    constexpr double kRounding = 1e-6;
    if (!(depth_at_eye < kRounding || depth_at_eye > 1 - kRounding)) {
      throw InputError("linear depth needs the orthographic near plane in front of the eye");
    }
    is_reversed_ = depth_at_eye > 0.5;
  }
  if (is_reversed_) {
    clip.row(2) = clip.row(3) - clip.row(2);
    depth_at_eye = 1 - depth_at_eye;
  }
  depth_scale_ = 1 / clip.row(2).head<3>().norm();
  eye_distance_ = depth_at_eye * depth_scale_;
  clip.row(2) *= depth_scale_;
  set_rows(clip.topRows<3>());
}

}  // namespace cull::audits
