#pragma once

#include <functional>
#include <vector>

#include "libcull/scene/mesh.h"

// Each solid is closed, wound outwards, and has vertices of its own. A model is several of them,
// overlapping where they join.
namespace cull::generators {

using Point = Eigen::Vector3f;
/// A convex outline, or a single point.
using Ring = std::vector<Point>;
/// Vertex indices, counter-clockwise seen from the front.
using Quad = std::array<uint32_t, 4>;

/// Level, and counter-clockwise seen from above.
Ring circle(const Point& centre, float radius, int sides);
/// The same, starting with the side that faces +Z.
Ring rectangle(const Point& centre, float width, float depth);

/// Returns the index of the first.
uint32_t add_vertices(Mesh& mesh, const std::vector<Point>& points);
void add_quad(Mesh& mesh, const Quad& quad);

/// Covers the quad that runs from the `edge`th edge of the `level`th ring to the next ring.
using PanelMaker = std::function<void(const Quad& quad, size_t level, size_t edge)>;

/// A skin over rings of equal size, each counter-clockwise seen from the next. The first and the
/// last may be single points; otherwise they are capped.
void add_loft(Mesh& mesh, const std::vector<Ring>& rings, const PanelMaker& make_panel = {});

/// Between any two opposite corners.
void add_box(Mesh& mesh, const Point& corner, const Point& opposite);
/// A box that stands on `base`.
void add_block(Mesh& mesh, const Point& base, const Point& size);
/// A flat outline, in either direction, swept out of its plane.
void add_extrusion(Mesh& mesh, Ring outline, const Point& sweep);

struct ProfilePoint {
  float radius = 0;  ///< May be 0 at either end.
  float height = 0;
};

/// A profile, from its bottom up, turned about the unit vector `axis` through `base`.
void add_lathe(Mesh& mesh, const Point& base, const std::vector<ProfilePoint>& profile, int sides,
               const Point& axis = Point::UnitY());
void add_rod(Mesh& mesh, const Point& from, const Point& to, float radius, int sides);

}  // namespace cull::generators
