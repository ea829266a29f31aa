// Convex polygons. Flat ones have coordinates of about 1, and run counter-clockwise.
#pragma once

#include <Eigen/Geometry>
#include <span>
#include <vector>

namespace cull::portals {

using Outline = std::vector<Eigen::Vector2d>;
using Polygon = std::vector<Eigen::Vector3d>;
/// A normal and an offset. The inside is where normal * point + offset is not negative.
using Plane = Eigen::Vector4d;

inline double height_above(const Plane& plane, const Eigen::Vector3d& point) {
  return plane.head<3>().dot(point) + plane.w();
}

inline Plane plane_through(const Eigen::Vector3d& point, const Eigen::Vector3d& normal) {
  return {normal.x(), normal.y(), normal.z(), -normal.dot(point)};
}

/// What lies inside the plane, or within `slack` of that.
Polygon clipped(const Polygon& polygon, const Plane& plane, double slack = 0);
Polygon clipped(Polygon polygon, std::span<const Plane> planes, double slack = 0);
Polygon shifted(Polygon polygon, const Eigen::Vector3d& offset);
Eigen::AlignedBox3d bounds_of(const Polygon& polygon);

/// The convex hull, with no two points so close that the edge between them has no sure direction.
/// Empty if it has no area.
Outline outline_around(Outline points);
Outline outline_of(const Eigen::AlignedBox2d& box);
Eigen::AlignedBox2d bounds_of(const Outline& outline);
double area_of(const Outline& outline);
/// The line of the edge that starts at a point, as a unit normal pointing inward and an offset.
Eigen::Vector3d edge_line(const Outline& outline, size_t point);

/// Empty if it has no area.
Outline intersection(Outline outline, const Outline& other);
bool contains(const Outline& outline, const Outline& other);

/// Pieces of the outline that no cover overlaps, each larger than `least_area`; `most` at most.
std::vector<Outline> uncovered_parts(const Outline& outline, std::span<const Outline> covers,
                                     double least_area, size_t most);
bool is_covered(const Outline& outline, std::span<const Outline> covers);

}  // namespace cull::portals
