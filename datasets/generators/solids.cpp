#include "datasets/generators/solids.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace cull::generators {
namespace {

/// A ring once its points are vertices of a mesh.
struct VertexLoop {
  uint32_t first = 0;
  uint32_t size = 0;

  [[nodiscard]] uint32_t operator[](uint32_t i) const { return first + i % size; }
};

/// Closes a loop with triangles that face the side from which it runs counter-clockwise, or, if
/// `reversed`, the other side.
void add_cap(Mesh& mesh, VertexLoop loop, bool reversed) {
  const auto add = [&](uint32_t hub, uint32_t a, uint32_t b) {
    mesh.triangles.push_back(reversed ? Triangle{hub, b, a} : Triangle{hub, a, b});
  };
  if (loop.size <= 4) {
    for (uint32_t i = 1; i + 1 < loop.size; ++i) add(loop[0], loop[i], loop[i + 1]);
    return;
  }
  // Points may lie in line, where a fan from one of them would have triangles of no area.
  Point sum = Point::Zero();
  for (uint32_t i = 0; i < loop.size; ++i) sum += mesh.positions[loop[i]];
  const uint32_t centre = add_vertices(mesh, {sum / static_cast<float>(loop.size)});
  for (uint32_t i = 0; i < loop.size; ++i) add(centre, loop[i], loop[i + 1]);
}

}  // namespace

Ring circle(const Point& centre, float radius, int sides) {
  Ring ring;
  ring.reserve(sides);
  for (int i = 0; i < sides; ++i) {
    // Half a step round, so that four sides make a square along the axes.
    const double angle = std::numbers::pi * (2 * i + 1) / sides;
    ring.emplace_back(centre.x() + radius * static_cast<float>(std::cos(angle)), centre.y(),
                      centre.z() - radius * static_cast<float>(std::sin(angle)));
  }
  return ring;
}

Ring rectangle(const Point& centre, float width, float depth) {
  const float x = width / 2;
  const float z = depth / 2;
  Ring ring{{-x, 0, z}, {x, 0, z}, {x, 0, -z}, {-x, 0, -z}};
  for (Point& point : ring) point += centre;
  return ring;
}

uint32_t add_vertices(Mesh& mesh, const std::vector<Point>& points) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), points.begin(), points.end());
  return first;
}

void add_quad(Mesh& mesh, const Quad& quad) {
  mesh.triangles.push_back({quad[0], quad[1], quad[2]});
  mesh.triangles.push_back({quad[0], quad[2], quad[3]});
}

void add_loft(Mesh& mesh, const std::vector<Ring>& rings, const PanelMaker& make_panel) {
  const auto add_loop = [&](const Ring& ring) {
    return VertexLoop{add_vertices(mesh, ring), static_cast<uint32_t>(ring.size())};
  };
  VertexLoop lower = add_loop(rings.front());
  add_cap(mesh, lower, true);
  for (size_t level = 0; level + 1 < rings.size(); ++level) {
    const VertexLoop upper = add_loop(rings[level + 1]);
    for (uint32_t edge = 0; edge < std::max(lower.size, upper.size); ++edge) {
      const Quad quad{lower[edge], lower[edge + 1], upper[edge + 1], upper[edge]};
      if (lower.size == 1) {
        mesh.triangles.push_back({quad[0], quad[2], quad[3]});
      } else if (upper.size == 1) {
        mesh.triangles.push_back({quad[0], quad[1], quad[2]});
      } else if (make_panel) {
        make_panel(quad, level, edge);
      } else {
        add_quad(mesh, quad);
      }
    }
    lower = upper;
  }
  add_cap(mesh, lower, false);
}

void add_box(Mesh& mesh, const Point& corner, const Point& opposite) {
  const Point low = corner.cwiseMin(opposite);
  const Point high = corner.cwiseMax(opposite);
  const auto at_height = [&](float y) {
    return Ring{{low.x(), y, high.z()},
                {high.x(), y, high.z()},
                {high.x(), y, low.z()},
                {low.x(), y, low.z()}};
  };
  add_loft(mesh, {at_height(low.y()), at_height(high.y())});
}

void add_block(Mesh& mesh, const Point& base, const Point& size) {
  const Point corner = base - Point(size.x() / 2, 0, size.z() / 2);
  add_box(mesh, corner, corner + size);
}

void add_extrusion(Mesh& mesh, Ring outline, const Point& sweep) {
  const Point normal = (outline[1] - outline[0]).cross(outline[2] - outline[0]);
  if (normal.dot(sweep) < 0) std::reverse(outline.begin(), outline.end());
  Ring swept = outline;
  for (Point& point : swept) point += sweep;
  add_loft(mesh, {outline, swept});
}

void add_lathe(Mesh& mesh, const Point& base, const std::vector<ProfilePoint>& profile, int sides,
               const Point& axis) {
  const Point across = axis.unitOrthogonal();
  const Point third = across.cross(axis);
  const Ring unit = circle(Point::Zero(), 1, sides);
  std::vector<Ring> rings;
  for (const auto& [radius, height] : profile) {
    Ring& ring = rings.emplace_back(radius > 0 ? sides : 1, base + height * axis);
    for (size_t i = 0; i < ring.size(); ++i) {
      ring[i] += radius * (unit[i].x() * across + unit[i].z() * third);
    }
  }
  add_loft(mesh, rings);
}

void add_rod(Mesh& mesh, const Point& from, const Point& to, float radius, int sides) {
  const Point span = to - from;
  add_lathe(mesh, from, {{radius, 0}, {radius, span.norm()}}, sides, span.normalized());
}

}  // namespace cull::generators
