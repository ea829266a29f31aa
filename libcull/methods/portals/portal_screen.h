#pragma once

#include "libcull/backend/frame_view.h"
#include "libcull/methods/portals/cell_graph.h"

namespace cull::portals {

/// The geometry of one view. Windows are outlines on its screen, which runs from -1 to 1.
class PortalScreen {
 public:
  /// The frame must outlive this.
  explicit PortalScreen(const FrameView& frame);

  static Outline whole() { return outline_of({-Eigen::Vector2d::Ones(), Eigen::Vector2d::Ones()}); }

  /// Of the part of a polygon that is in the frustum.
  [[nodiscard]] Outline window_of(const Polygon& polygon) const;
  /// Whether the view meets the inside of a plane first.
  [[nodiscard]] bool faces(const Plane& plane) const;
  /// Around all that shows in a window, with unit normals.
  [[nodiscard]] std::vector<Plane> planes_around(const Outline& window) const;
  /// Where a window lies on a plane.
  [[nodiscard]] Polygon cast_onto(const Outline& window, const Plane& plane) const;
  [[nodiscard]] bool touches(std::span<const Plane> planes, const RightBox& box) const;

  /// Whether one item hides the whole window before the view reaches a plane.
  [[nodiscard]] bool hides(uint32_t item, const RightBox& box, const Outline& window,
                           const Plane& plane) const;
  /// Whether the cells together hold the near plane.
  [[nodiscard]] bool starts_within(std::span<const Cell* const> cells) const;
  /// Whether the near plane cuts into an item or lies inside it, and so sees out through its back.
  [[nodiscard]] bool starts_inside(uint32_t item) const;
  [[nodiscard]] const RightBox& near_box() const { return near_box_; }

 private:
  [[nodiscard]] Outline projected(const Polygon& polygon) const;
  [[nodiscard]] Eigen::ParametrizedLine<double, 3> sight_line(const Eigen::Vector2d& point) const;

  const FrameView* frame_;
  Eigen::Matrix4d clip_;        ///< From relative to the eye.
  std::vector<Plane> frustum_;  ///< The near plane, and then the four sides.
  Polygon near_corners_;
  RightBox near_box_;
};

}  // namespace cull::portals
