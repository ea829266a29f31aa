#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libcull/scene/view.h"

namespace cull {

/// The pixels that a box can cover, both ends included, and its least distance along the view axis.
struct ScreenBox {
  int16_t left;
  int16_t top;
  int16_t right;
  int16_t bottom;
  float nearest;

  [[nodiscard]] bool overlaps(const ScreenBox& other) const {
    return ((other.right - left) | (right - other.left) | (other.bottom - top) |
            (bottom - other.top)) >= 0;
  }
};

/// A distance lowered by up to 3%, so that there are few enough to sort by counting.
float coarse_distance(float distance);

/// The indices of the boxes that are there, by their coarse distance and then in order.
std::vector<uint32_t> nearest_first(std::span<const std::optional<ScreenBox>> boxes);

/// Bounds boxes on the screen of one view, in doubles and with room to spare. It only ever saves
/// work, and shares nothing with the kernels that are being judged.
class BoxProjector {
 public:
  BoxProjector(const View& view, double spare_pixels);

  /// The box is relative to the eye. Nothing if it is out of view.
  [[nodiscard]] std::optional<ScreenBox> project(const Eigen::Vector3d& centre,
                                                 const Eigen::Matrix3d& half_axes) const;

 private:
  const View* view_;
  double spare_pixels_;
  /// To x and y in pixels, both times the distance unless orthographic, and to the distance.
  Eigen::Matrix3d to_screen_;
  Eigen::Vector3d shift_ = Eigen::Vector3d::Zero();
};

}  // namespace cull
