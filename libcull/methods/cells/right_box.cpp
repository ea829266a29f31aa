#include "libcull/methods/cells/right_box.h"

#include <array>
#include <limits>

namespace cull {
namespace {

Eigen::Matrix3d orthonormal_axes(const Eigen::Matrix3d& linear) {
  const Eigen::Vector3d x = linear.col(0).normalized();
  const Eigen::Vector3d z = x.cross(linear.col(1).normalized());
  if (!(z.norm() > 1e-6)) return Eigen::Matrix3d::Identity();
  Eigen::Matrix3d axes;
  axes.col(0) = x;
  axes.col(1) = z.normalized().cross(x);
  axes.col(2) = z.dot(linear.col(2)) < 0 ? -z.normalized() : z.normalized();
  return axes;
}

}  // namespace

RightBox RightBox::around(std::span<const Eigen::Vector3d> points, const Eigen::Matrix3d& linear) {
  const Eigen::Matrix3d axes = orthonormal_axes(linear);
  Eigen::AlignedBox3d box;
  for (const Eigen::Vector3d& point : points) box.extend(axes.transpose() * (point - points[0]));
  return {points[0] + axes * box.center(), axes, box.sizes() / 2};
}

RightBox RightBox::of_item(const Pose& pose, const Items& items, uint32_t item) {
  const uint32_t object = items.object_of(item);
  const Transform& transform = pose.transform(object);
  const Eigen::AlignedBox3d local =
      pose.shape(object).cluster_bounds[items.cluster_of(item)].cast<double>();
  const Eigen::Matrix3d axes = orthonormal_axes(transform.linear());
  return {transform * local.center(), axes,
          (axes.transpose() * transform.linear()).cwiseAbs() * local.sizes() / 2};
}

Eigen::Vector3d RightBox::corner(int index) const {
  const auto sign = [&](int axis) { return (index >> axis & 1) != 0 ? 1.0 : -1.0; };
  return centre + axes * half_sizes.cwiseProduct(Eigen::Vector3d(sign(0), sign(1), sign(2)));
}

Eigen::AlignedBox3d RightBox::bounds() const {
  const Eigen::Vector3d extent = axes.cwiseAbs() * half_sizes;
  return {centre - extent, centre + extent};
}

double RightBox::entry(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const {
  constexpr double kNever = std::numeric_limits<double>::infinity();
  const Eigen::Vector3d start = axes.transpose() * (origin - centre);
  const Eigen::Vector3d step = axes.transpose() * direction;
  double enters = 0;
  double leaves = kNever;
  for (int axis = 0; axis < 3; ++axis) {
    if (step[axis] == 0) {
      if (std::abs(start[axis]) > half_sizes[axis]) return kNever;
      continue;
    }
    const double middle = -start[axis] / step[axis];
    const double within = half_sizes[axis] / std::abs(step[axis]);
    enters = std::max(enters, middle - within);
    leaves = std::min(leaves, middle + within);
  }
  return enters <= leaves ? enters : kNever;
}

std::vector<Eigen::Vector3d> RightBox::wireframe() const {
  constexpr std::array kTour{0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4};
  std::vector<Eigen::Vector3d> points;
  points.reserve(kTour.size());
  for (const int index : kTour) points.push_back(corner(index));
  return points;
}

}  // namespace cull
