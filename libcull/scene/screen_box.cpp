#include "libcull/scene/screen_box.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

constexpr int kDroppedBits = 18;

/// Distances are not negative, so their leading bits are in the same order.
uint32_t rank_of_distance(float distance) {
  return std::bit_cast<uint32_t>(std::abs(distance)) >> kDroppedBits;
}

}  // namespace

float coarse_distance(float distance) {
  return std::bit_cast<float>(rank_of_distance(distance) << kDroppedBits);
}

std::vector<uint32_t> nearest_first(std::span<const std::optional<ScreenBox>> boxes) {
  std::vector<uint32_t> starts((1U << (31 - kDroppedBits)) + 1);
  for (const std::optional<ScreenBox>& box : boxes) {
    if (box) ++starts[rank_of_distance(box->nearest) + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> order(starts.back());
  for (uint32_t index = 0; index < boxes.size(); ++index) {
    if (const std::optional<ScreenBox>& box = boxes[index])
      order[starts[rank_of_distance(box->nearest)]++] = index;
  }
  return order;
}

BoxProjector::BoxProjector(const View& view, double spare_pixels)
    : view_(&view), spare_pixels_(spare_pixels) {
  const Eigen::Vector2d corner = window_point(view, {0, 0});
  const Eigen::Vector2d scale(view.size.width / view.window.sizes().x(),
                              -view.size.height / view.window.sizes().y());
  to_screen_.row(2) = -view.axes.col(2);
  for (int axis = 0; axis < 2; ++axis) {
    to_screen_.row(axis) = scale[axis] * view.axes.col(axis);
    if (view.orthographic) {
      shift_[axis] = -scale[axis] * corner[axis];
    } else {
      to_screen_.row(axis) -= scale[axis] * corner[axis] * to_screen_.row(2);
    }
  }
}

std::optional<ScreenBox> BoxProjector::project(const Eigen::Vector3d& centre,
                                               const Eigen::Matrix3d& half_axes) const {
  constexpr double kSpareShare = 1e-5;
  const Eigen::Vector3d middle = to_screen_ * centre + shift_;
  const Eigen::Matrix3d axes = to_screen_ * half_axes;
  const double reach =
      axes.row(2).lpNorm<1>() + kSpareShare * (centre.lpNorm<1>() + half_axes.lpNorm<1>());
  if (middle.z() + reach < view_->near || middle.z() - reach > view_->far) return std::nullopt;

  std::array<Eigen::Vector3d, 8> corners;
  for (int i = 0; i < 8; ++i) {
    corners[i] = middle + axes * Eigen::Vector3d(2 * (i & 1) - 1, (i & 2) - 1, (i >> 1 & 2) - 1);
  }
  // The box is cut a little before the near plane, so that what lies in that plane is kept.
  const double cut = view_->near * (1 - 1e-3);
  Eigen::AlignedBox2d pixels;
  const auto take = [&](const Eigen::Vector3d& point) {
    pixels.extend(point.head<2>() / (view_->orthographic ? 1 : point.z()));
  };
  for (int i = 0; i < 8; ++i) {
    const Eigen::Vector3d& corner = corners[i];
    if (corner.z() >= cut) {
      take(corner);
      continue;
    }
    for (const int along : {1, 2, 4}) {
      const Eigen::Vector3d& other = corners[i ^ along];
      if (other.z() < cut) continue;
      take(corner + (other - corner) * ((cut - corner.z()) / (other.z() - corner.z())));
    }
  }
  const Eigen::Array2d first = (pixels.min().array() - spare_pixels_).max(0);
  const Eigen::Array2d last =
      (pixels.max().array() + spare_pixels_)
          .min(Eigen::Array2d(view_->size.width - 0.01, view_->size.height - 0.01));
  if (!(first <= last).all()) return std::nullopt;
  return ScreenBox{static_cast<int16_t>(first.x()), static_cast<int16_t>(first.y()),
                   static_cast<int16_t>(last.x()), static_cast<int16_t>(last.y()),
                   static_cast<float>(std::max(middle.z() - reach, 0.0))};
}

}  // namespace cull
