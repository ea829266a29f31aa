#include "libcull/methods/portals/portal_screen.h"

#include <algorithm>
#include <numbers>

#include "libcull/methods/cells/cell_culling.h"
#include "libcull/methods/portals/item_triangles.h"
#include "libcull/scene/view_geometry.h"

namespace cull::portals {
namespace {

Plane in_world(Plane from_eye, const View& view) {
  from_eye /= from_eye.head<3>().norm();
  from_eye.w() -= from_eye.head<3>().dot(view.eye);
  return from_eye;
}

/// Van Oosterom and Strackee's formula. It is positive where the point is behind the triangle.
double solid_angle(const Polygon& corners, const Eigen::Vector3d& front,
                   const Eigen::Vector3d& point) {
  const Eigen::Vector3d a = corners[0] - point;
  const Eigen::Vector3d b = corners[1] - point;
  const Eigen::Vector3d c = corners[2] - point;
  return 2 * std::atan2(a.dot(front), a.norm() * b.norm() * c.norm() + a.dot(b) * c.norm() +
                                          b.dot(c) * a.norm() + c.dot(a) * b.norm());
}

}  // namespace

PortalScreen::PortalScreen(const FrameView& frame)
    : frame_(&frame),
      clip_(clip_from_eye_relative(frame.view)),
      frustum_(frustum_planes(frame.view)),
      near_corners_(near_plane_corners(frame.view)),
      near_box_(RightBox::around(near_corners_, frame.view.axes)) {
  frustum_.resize(5);
  for (Plane& plane : frustum_) plane = in_world(plane, frame.view);
}

Outline PortalScreen::projected(const Polygon& polygon) const {
  Outline points;
  points.reserve(polygon.size());
  for (const Eigen::Vector3d& point : polygon) {
    points.emplace_back((clip_ * (point - frame_->view.eye).homogeneous()).hnormalized().head<2>());
  }
  return outline_around(std::move(points));
}

Outline PortalScreen::window_of(const Polygon& polygon) const {
  return projected(clipped(polygon, frustum_));
}

bool PortalScreen::faces(const Plane& plane) const {
  const View& view = frame_->view;
  return (view.orthographic ? plane.head<3>().dot(view.axes.col(2))
                            : height_above(plane, view.eye)) > 0;
}

std::vector<Plane> PortalScreen::planes_around(const Outline& window) const {
  std::vector<Plane> planes;
  planes.reserve(window.size());
  for (size_t edge = 0; edge < window.size(); ++edge) {
    const Eigen::Vector3d line = edge_line(window, edge);
    planes.push_back(in_world(clip_.transpose() * Eigen::Vector4d(line.x(), line.y(), 0, line.z()),
                              frame_->view));
  }
  return planes;
}

Eigen::ParametrizedLine<double, 3> PortalScreen::sight_line(const Eigen::Vector2d& point) const {
  const View& view = frame_->view;
  const Eigen::Vector3d start = near_corners_[0] +
                                (point.x() + 1) / 2 * (near_corners_[1] - near_corners_[0]) +
                                (point.y() + 1) / 2 * (near_corners_[3] - near_corners_[0]);
  return {start,
          view.orthographic ? Eigen::Vector3d(-view.axes.col(2)) : (start - view.eye).normalized()};
}

Polygon PortalScreen::cast_onto(const Outline& window, const Plane& plane) const {
  Polygon polygon;
  for (const Eigen::Vector2d& point : window) {
    polygon.push_back(sight_line(point).intersectionPoint(
        Eigen::Hyperplane<double, 3>(plane.head<3>(), plane.w())));
  }
  return polygon;
}

bool PortalScreen::touches(std::span<const Plane> planes, const RightBox& box) const {
  // Floats place a triangle, on a GPU and in the truth, to about a millionth of its distance.
  const double slack = 1e-5 * ((box.centre - frame_->view.eye).norm() + box.half_sizes.sum());
  return std::ranges::all_of(planes, [&](const Plane& plane) {
    return height_above(plane, box.centre) + box.reach(plane.head<3>()) >= -slack;
  });
}

bool PortalScreen::hides(uint32_t item, const RightBox& box, const Outline& window,
                         const Plane& plane) const {
  constexpr uint32_t kMostTriangles = 2048;
  if (frame_->items.triangle_count(item) > kMostTriangles) return false;
  for (const Eigen::Vector2d& point : window) {
    const Eigen::ParametrizedLine<double, 3> line = sight_line(point);
    if (std::isinf(box.entry(line.origin(), line.direction()))) return false;
  }
  if (!is_solid(frame_->pose, frame_->items.object_of(item))) return false;
  const Plane before = faces(plane) ? plane : Plane(-plane);
  std::vector<Outline> covers;
  for_each_triangle(frame_->pose, frame_->items, item,
                    [&](const Polygon& corners, const Eigen::Vector3d& front) {
                      if (!front.isZero(0) && !faces(plane_through(corners[0], front))) return;
                      if (Outline cover = window_of(clipped(corners, before)); !cover.empty())
                        covers.push_back(std::move(cover));
                    });
  return is_covered(window, covers);
}

bool PortalScreen::starts_within(std::span<const Cell* const> cells) const {
  std::vector<Outline> covers;
  for (const Cell* cell : cells) {
    if (Outline cover = projected(clipped(near_corners_, cell->planes, cell->tolerance()));
        !cover.empty())
      covers.push_back(std::move(cover));
  }
  return is_covered(whole(), covers);
}

bool PortalScreen::starts_inside(uint32_t item) const {
  bool is_cut = false;
  double angle = 0;
  for_each_triangle(
      frame_->pose, frame_->items, item, [&](const Polygon& corners, const Eigen::Vector3d& front) {
        if (is_cut || front.isZero(0)) return;
        angle += solid_angle(corners, front, near_box_.centre);
        const Polygon before = clipped(corners, Plane(-frustum_[0]));
        is_cut = !before.empty() && !clipped(before, frustum_, 1e-6 * frame_->view.near).empty();
      });
  return is_cut || angle > 2 * std::numbers::pi;
}

}  // namespace cull::portals
