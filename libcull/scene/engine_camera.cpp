#include "libcull/scene/engine_camera.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

// Everything is read from the product of the two matrices, whose rows are planes in the world.
// Handedness, a scale in the view matrix and a turn in the projection then need no cases.

namespace cull {
namespace {

/// How far from square, in radians, rounding can leave a matrix logged with four decimals.
constexpr double kSquareTolerance = 1e-3;

/// A row of the matrix, as a function of the offset from the eye.
struct ClipRow {
  Eigen::Vector3d slope;
  double at_eye;
};

void refuse_transposed(const EngineCamera& camera) {
  constexpr std::string_view kAdvice = "the digits of a column's name are row, then column";
  const Eigen::Matrix4d& view = camera.view;
  if (!view.row(3).isApprox(Eigen::RowVector4d::UnitW(), 1e-5)) {
    if (view.col(3).isApprox(Eigen::Vector4d::UnitW(), 1e-5)) {
      throw InputError("the view matrix is transposed, with its translation in the last row; {}",
                       kAdvice);
    }
    throw InputError("the view matrix's last row must be 0,0,0,1");
  }
  // The row that makes w is (0, 0, +-1, 0) or (0, 0, 0, 1). Is it the last column instead?
  const auto makes_w = [](const Eigen::Vector4d& line) {
    return line.cwiseAbs() == Eigen::Vector4d::UnitZ() || line == Eigen::Vector4d::UnitW();
  };
  if (makes_w(camera.projection.col(3)) && !makes_w(camera.projection.row(3))) {
    throw InputError("the projection matrix is transposed; {}", kAdvice);
  }
}

/// The point where three planes meet.
Eigen::Vector3d meeting_point(const Eigen::Matrix<double, 3, 4>& planes) {
  const Eigen::Matrix3d normals = planes.leftCols<3>();
  if (!(std::abs(normals.determinant()) > 1e-9 * normals.rowwise().norm().prod())) {
    throw InputError("the matrices are singular");
  }
  return normals.partialPivLu().solve(-planes.col(3));
}

void refuse_oblique(double tilt) {
  if (tilt > kSquareTolerance) {
    throw InputError(
        "the projection has an oblique near plane, which is not supported; give the matrix from "
        "before the clip plane was applied");
  }
}

/// Depth is slope + at_eye / distance.
void read_perspective_planes(const EngineCamera& camera, const ClipRow& z,
                             const Eigen::Vector3d& forward, Lens& lens) {
  const double at_infinity = z.slope.dot(forward);
  refuse_oblique(z.slope.cross(forward).norm() / std::max(1.0, std::abs(at_infinity)));
  const bool reverse = z.at_eye > 0;
  if (camera.reverse_depth.value_or(reverse) != reverse) {
    throw InputError("depth_encoding contradicts the projection, which has {} depth",
                     reverse ? "reverse" : "standard");
  }
  const double near_depth = reverse ? 1 : camera.clip_z_min;
  const double far_depth = reverse ? camera.clip_z_min : 1;
  const double near = z.at_eye / (near_depth - at_infinity);
  if (!(near > 0 && std::isfinite(near))) {
    throw InputError("the projection has no near plane in front of the eye");
  }
  lens.near = near;
  // Depth that only tends to its limit, to within our own rounding, or stops short of it.
  const double far = z.at_eye / (far_depth - at_infinity);
  if (far > 0 && far < std::min(near * 1e12, kLargestCoordinate)) lens.far = far;
}

/// Depth is slope * distance + at_eye. Returns the direction of view.
Eigen::Vector3d read_orthographic_planes(const EngineCamera& camera, const ClipRow& z,
                                         const Eigen::Vector3d& image_normal, Lens& lens) {
  const double slope = z.slope.dot(image_normal);
  if (z.slope.isZero(0)) throw InputError("the matrices are singular");
  refuse_oblique(z.slope.normalized().cross(image_normal).norm());
  // Distances to the two planes, measured the way that depth rises.
  const double low = (camera.clip_z_min - z.at_eye) / std::abs(slope);
  const double high = (1 - z.at_eye) / std::abs(slope);
  if (!camera.reverse_depth && -low > (high - low) * kSquareTolerance) {
    throw InputError(
        "the orthographic projection has reverse depth or a near plane behind the eye, and its "
        "numbers cannot tell which; add a column depth_encoding with standard or reverse");
  }
  const bool reverse = camera.reverse_depth.value_or(false);
  lens.near = reverse ? -high : low;
  lens.far = reverse ? -low : high;
  return (slope > 0) != reverse ? image_normal : -image_normal;
}

}  // namespace

Shot shot_from(const EngineCamera& camera) {
  const auto in_range = [](const Eigen::Matrix4d& matrix) {
    return (matrix.array().abs() <= kLargestCoordinate).all();
  };
  if (!in_range(camera.view) || !in_range(camera.projection)) {
    throw InputError("a matrix holds a number past the limit of {}", kLargestCoordinate);
  }
  if (camera.clip_z_min != 0 && camera.clip_z_min != -1) {
    throw InputError("clip_z_min is {}, but must be 0 or -1", camera.clip_z_min);
  }
  refuse_transposed(camera);

  Eigen::Matrix4d view = camera.view;
  view.row(3) = Eigen::RowVector4d::UnitW();
  Eigen::Matrix4d clip = camera.projection * view;
  if (camera.clip_y_down) clip.row(1) *= -1;

  Lens lens;
  lens.orthographic = clip.row(3).head<3>().isZero(0);
  // Scaled so that w is 1, or the distance in front of the eye.
  const double w_scale = lens.orthographic ? clip(3, 3) : clip.row(3).head<3>().norm();
  if (!(w_scale > 0)) throw InputError("the matrices are singular");
  clip /= w_scale;
  const Eigen::Vector3d eye = lens.orthographic ? meeting_point(view.topRows<3>())
                                                : meeting_point(clip({0, 1, 3}, Eigen::seqN(0, 4)));
  const auto row = [&](int index) {
    return ClipRow{clip.row(index).head<3>(), clip.row(index).dot(eye.homogeneous())};
  };

  // Along each of the image's axes, clip / w = scale * window coordinate + offset.
  Eigen::Vector3d forward = row(3).slope;
  const Eigen::Vector2d lean(row(0).slope.dot(forward), row(1).slope.dot(forward));
  const Eigen::Vector2d offset =
      lens.orthographic ? Eigen::Vector2d(row(0).at_eye, row(1).at_eye) : lean;
  const Eigen::Vector3d right = row(0).slope - lean.x() * forward;
  const Eigen::Vector3d up = row(1).slope - lean.y() * forward;
  const Eigen::Array2d scale(right.norm(), up.norm());
  if (!(scale.prod() > 0)) throw InputError("the matrices are singular");
  if (std::abs(right.dot(up)) > kSquareTolerance * scale.prod()) {
    throw InputError("the matrices skew the image, which is not supported");
  }
  lens.window.emplace(((-1 - offset.array()) / scale).matrix(),
                      ((1 - offset.array()) / scale).matrix());

  if (lens.orthographic) {
    forward = read_orthographic_planes(camera, row(2), right.cross(up).normalized(), lens);
  } else {
    read_perspective_planes(camera, row(2), forward, lens);
  }

  Shot shot = shot_along(eye, forward);
  shot.up = up.normalized();
  shot.mirrored = forward.cross(up).dot(right) < 0;
  shot.lens = lens;
  return shot;
}

}  // namespace cull
