#include "libcull/analysis/audit/solid.h"

#include <algorithm>

namespace cull::audits {
namespace {

constexpr Stretch kMiss{1, 0};

/// A transform that flattens has no inverse, so it gets a trace of thickness.
Eigen::Matrix3d robust_inverse(const Eigen::Matrix3d& linear) {
  if (std::abs(linear.determinant()) > 1e-12 * linear.colwise().norm().prod()) {
    return linear.inverse();
  }
  return (linear + (1e-9 * linear.norm() + 1e-30) * Eigen::Matrix3d::Identity()).inverse();
}

/// Keeps the part of a stretch where start + t * slope is not negative.
void keep_positive(Stretch& stretch, double start, double slope) {
  if (slope > 0) {
    stretch.entry = std::max(stretch.entry, -start / slope);
  } else if (slope < 0) {
    stretch.exit = std::min(stretch.exit, -start / slope);
  } else if (start < 0) {
    stretch.exit = -1;
  }
}

}  // namespace

Footprint footprint_of(const CapturedCamera& camera, const CapturedObjects& objects,
                       size_t object) {
  const CapturedBound& bound = objects.bounds[object];
  Eigen::Matrix3d linear = camera.from_world().linear();
  Eigen::Vector3d centre = bound.centre;
  if (const CapturedTransform* transform = objects.transform_of(object)) {
    linear *= transform->leftCols<3>();
    centre = *transform * centre.homogeneous();
  }
  centre = camera.from_world() * centre;
  const auto reach = [&](const Eigen::RowVector3d& row) {
    return bound.is_sphere ? row.norm() * bound.half_sizes.x()
                           : row.cwiseAbs().dot(bound.half_sizes);
  };
  const double depth_reach = reach(linear.row(2));
  const double nearest = centre.z() - depth_reach;
  if (centre.z() + depth_reach < camera.least_near() || nearest > camera.most_far()) return {};

  const Size size = camera.size();
  const PixelRect whole{0, 0, size.width - 1, size.height - 1};
  const bool divides = !camera.is_orthographic();
  if (divides && nearest < camera.least_near()) {
    const bool misses = Solid(camera, objects, object).along_any(whole).empty();
    return {misses ? PixelRect() : whole, camera.least_near()};
  }
  // A point lies (x w - middle * t) / t pixels from the middle, and the numerator is linear.
  const auto span = [&](int axis, int pixels) {
    const double middle = divides ? centre[axis] / centre.z() : centre[axis];
    const double half = divides ? reach(linear.row(axis) - middle * linear.row(2)) / nearest
                                : reach(linear.row(axis));
    // Truncation rounds down once the numbers are positive.
    const auto pixel_at = [&](double at) {
      return static_cast<int>(std::clamp<double>(at, -1, pixels) + 1) - 1;
    };
    constexpr double kRounding = 1e-6;
    return std::pair(pixel_at(middle - half - kRounding), pixel_at(middle + half + kRounding));
  };
  const auto [left, right] = span(0, size.width);
  const auto [top, bottom] = span(1, size.height);
  return {whole.within({left, top, right, bottom}), nearest};
}

Solid::Solid(const CapturedCamera& camera, const CapturedObjects& objects, size_t object)
    : camera_(&camera),
      half_sizes_(objects.bounds[object].half_sizes),
      is_sphere_(objects.bounds[object].is_sphere) {
  Eigen::Matrix3d linear = camera.to_world().linear();
  Eigen::Vector3d start = camera.to_world().translation();
  if (const CapturedTransform* transform = objects.transform_of(object)) {
    const Eigen::Matrix3d inverse = robust_inverse(transform->leftCols<3>());
    linear = inverse * linear;
    start = inverse * (start - transform->col(3));
  }
  origin_.setZero();
  origin_.col(2) = start - objects.bounds[object].centre;
  direction_ = linear;
  if (camera.is_orthographic()) origin_.leftCols<2>().swap(direction_.leftCols<2>());
}

Stretch Solid::through_box(const Eigen::Vector2d& position, const Eigen::Vector2d& spread,
                           double near) const {
  const Eigen::Vector3d origin = origin_ * position.homogeneous();
  const Eigen::Vector3d direction = direction_ * position.homogeneous();
  const Eigen::Vector3d half = half_sizes_ + origin_.leftCols<2>().cwiseAbs() * spread;
  const Eigen::Vector3d fan = direction_.leftCols<2>().cwiseAbs() * spread;
  Stretch stretch{near, std::numeric_limits<double>::infinity()};
  for (int axis = 0; axis < 3; ++axis) {
    keep_positive(stretch, half[axis] + origin[axis], fan[axis] + direction[axis]);
    keep_positive(stretch, half[axis] - origin[axis], fan[axis] - direction[axis]);
  }
  return stretch;
}

Stretch Solid::along(const Eigen::Vector2d& position) const {
  const double near = camera_->near_at(position);
  if (!is_sphere_) return through_box(position, Eigen::Vector2d::Zero(), near);
  const Eigen::Vector3d origin = origin_ * position.homogeneous();
  const Eigen::Vector3d direction = direction_ * position.homogeneous();
  // From the closest approach, which keeps its digits where the usual quadratic loses them.
  const double closest = -origin.dot(direction) / direction.squaredNorm();
  const double room =
      half_sizes_.x() * half_sizes_.x() - (origin + closest * direction).squaredNorm();
  if (room < 0) return kMiss;
  const double half_chord = std::sqrt(room / direction.squaredNorm());
  return {std::max(closest - half_chord, near), closest + half_chord};
}

Stretch Solid::along_snapped(const Eigen::Vector2d& position) const {
  if (is_sphere_) return along(position);
  return through_box(position, {kSnap, kSnap}, camera_->near_at(position));
}

Stretch Solid::along_any(const PixelRect& pixels) const {
  const Eigen::Vector2d half((pixels.right - pixels.left + 1) / 2.0,
                             (pixels.bottom - pixels.top + 1) / 2.0);
  constexpr double kRounding = 1e-3;
  return through_box(Eigen::Vector2d(pixels.left, pixels.top) + half, half.array() + kRounding,
                     camera_->least_near());
}

}  // namespace cull::audits
