#include "libcull/methods/portals/polygon.h"

#include <algorithm>
#include <numeric>

namespace cull::portals {
namespace {

/// Far below a sample's spacing, and far above the rounding of doubles.
constexpr double kHair = 1e-9;
constexpr double kNoArea = 1e-12;

double turn(const Eigen::Vector2d& a, const Eigen::Vector2d& b, const Eigen::Vector2d& c) {
  return (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
}

template <class Point, class Height>
std::vector<Point> part_above(const std::vector<Point>& points, const Height& height) {
  std::vector<Point> kept;
  if (points.empty()) return kept;
  kept.reserve(points.size() + 1);
  const Point* from = &points.back();
  double from_height = height(*from);
  for (const Point& to : points) {
    const double to_height = height(to);
    if (from_height * to_height < 0)
      kept.push_back(*from + (to - *from) * (from_height / (from_height - to_height)));
    if (to_height >= 0) kept.push_back(to);
    from = &to;
    from_height = to_height;
  }
  return kept;
}

Outline part_inside(const Outline& outline, const Eigen::Vector3d& line) {
  return part_above(outline,
                    [&](const Eigen::Vector2d& point) { return line.dot(point.homogeneous()); });
}

Outline tidied(Outline outline) {
  const auto is_close = [](const Eigen::Vector2d& a, const Eigen::Vector2d& b) {
    return (a - b).squaredNorm() < kHair * kHair;
  };
  outline.erase(std::unique(outline.begin(), outline.end(), is_close), outline.end());
  while (outline.size() > 1 && is_close(outline.front(), outline.back())) outline.pop_back();
  if (area_of(outline) < kNoArea) outline.clear();
  return outline;
}

}  // namespace

Polygon clipped(const Polygon& polygon, const Plane& plane, double slack) {
  return part_above(
      polygon, [&](const Eigen::Vector3d& point) { return height_above(plane, point) + slack; });
}

Polygon clipped(Polygon polygon, std::span<const Plane> planes, double slack) {
  for (const Plane& plane : planes) polygon = clipped(polygon, plane, slack);
  return polygon;
}

Polygon shifted(Polygon polygon, const Eigen::Vector3d& offset) {
  for (Eigen::Vector3d& point : polygon) point += offset;
  return polygon;
}

Eigen::AlignedBox3d bounds_of(const Polygon& polygon) {
  Eigen::AlignedBox3d box;
  for (const Eigen::Vector3d& point : polygon) box.extend(point);
  return box;
}

// Andrew's monotone chain.
Outline outline_around(Outline points) {
  if (points.size() < 3) return {};
  std::ranges::sort(points, {},
                    [](const Eigen::Vector2d& point) { return std::pair(point.x(), point.y()); });
  Outline hull;
  hull.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Eigen::Vector2d& point : points) {
      while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return tidied(std::move(hull));
}

Outline outline_of(const Eigen::AlignedBox2d& box) {
  return {box.min(), {box.max().x(), box.min().y()}, box.max(), {box.min().x(), box.max().y()}};
}

Eigen::AlignedBox2d bounds_of(const Outline& outline) {
  Eigen::AlignedBox2d box;
  for (const Eigen::Vector2d& point : outline) box.extend(point);
  return box;
}

double area_of(const Outline& outline) {
  double twice = 0;
  for (size_t i = 2; i < outline.size(); ++i) twice += turn(outline[0], outline[i - 1], outline[i]);
  return twice / 2;
}

Eigen::Vector3d edge_line(const Outline& outline, size_t point) {
  const Eigen::Vector2d along =
      (outline[(point + 1) % outline.size()] - outline[point]).normalized();
  const Eigen::Vector2d inward(-along.y(), along.x());
  return {inward.x(), inward.y(), -inward.dot(outline[point])};
}

Outline intersection(Outline outline, const Outline& other) {
  if (other.empty()) return {};
  for (size_t edge = 0; edge < other.size() && !outline.empty(); ++edge)
    outline = part_inside(outline, edge_line(other, edge));
  return tidied(std::move(outline));
}

bool contains(const Outline& outline, const Outline& other) {
  // A short edge's direction is known only to a millionth.
  constexpr double kSlack = 1e-6;
  for (size_t edge = 0; edge < outline.size(); ++edge) {
    const Eigen::Vector3d line = edge_line(outline, edge);
    for (const Eigen::Vector2d& point : other) {
      if (line.dot(point.homogeneous()) < -kSlack) return false;
    }
  }
  return !outline.empty();
}

std::vector<Outline> uncovered_parts(const Outline& outline, std::span<const Outline> covers,
                                     double least_area, size_t most) {
  struct Piece {
    Outline outline;
    std::vector<uint32_t> covers;  ///< Those that may overlap it, the largest last.
  };
  std::vector<Eigen::AlignedBox2d> boxes(covers.size());
  std::ranges::transform(covers, boxes.begin(),
                         [](const Outline& cover) { return bounds_of(cover); });
  std::vector<Piece> pending{{outline, std::vector<uint32_t>(covers.size())}};
  std::ranges::iota(pending[0].covers, 0);
  std::ranges::stable_sort(pending[0].covers, {},
                           [&](uint32_t cover) { return area_of(covers[cover]); });

  std::vector<Outline> parts;
  while (!pending.empty() && parts.size() < most) {
    Piece piece = std::move(pending.back());
    pending.pop_back();
    const Eigen::AlignedBox2d box = bounds_of(piece.outline);
    std::erase_if(piece.covers, [&](uint32_t cover) { return !boxes[cover].intersects(box); });
    while (!piece.covers.empty() &&
           intersection(piece.outline, covers[piece.covers.back()]).empty())
      piece.covers.pop_back();
    if (piece.covers.empty()) {
      parts.push_back(std::move(piece.outline));
      continue;
    }
    const Outline& cover = covers[piece.covers.back()];
    piece.covers.pop_back();
    for (size_t edge = 0; edge < cover.size(); ++edge) {
      const Eigen::Vector3d line = edge_line(cover, edge);
      Outline beyond = part_inside(piece.outline, -line);
      if (area_of(beyond) > least_area) pending.push_back({std::move(beyond), piece.covers});
      piece.outline = part_inside(piece.outline, line);
    }
  }
  return parts;
}

bool is_covered(const Outline& outline, std::span<const Outline> covers) {
  return uncovered_parts(outline, covers, 100 * kNoArea, 1).empty();
}

}  // namespace cull::portals
