// The shapes that marked nodes stand for: a node's own mesh, or else the box around what is below
// it, or else the cube from -1 to 1.
#pragma once

#include <string>
#include <vector>

#include "libcull/methods/cells/right_box.h"
#include "libcull/methods/portals/polygon.h"

namespace cull::portals {

/// A convex volume around a cell's shape.
struct Cell {
  /// Whether the box may come within `slack` of it.
  [[nodiscard]] bool touches(const RightBox& other, double slack) const;
  [[nodiscard]] bool holds(const RightBox& other) const;
  [[nodiscard]] Eigen::AlignedBox3d bounds(double slack) const;
  /// One for each plane, in order; some may be empty.
  [[nodiscard]] std::vector<Polygon> faces() const;
  /// For rounding in the file.
  [[nodiscard]] double tolerance() const { return margin / 100; }

  uint32_t node = 0;
  RightBox box;
  std::vector<Plane> planes;
  /// How far from the volume its walls may be drawn: a tenth of its least width.
  double margin = 0;
  bool is_convex = true;  ///< Whether the shape itself is.
};

/// A convex polygon around a portal's shape, seen along its thinnest direction.
struct Portal {
  uint32_t node = 0;
  Polygon polygon;
  Plane plane;  ///< Its front is the inside.
};

struct MarkedShapes {
  std::vector<Cell> cells;
  std::vector<Portal> portals;
  std::vector<std::string> warnings;
};

/// One shape for each instance of each marked node.
MarkedShapes marked_shapes(const Pose& pose);

/// A node's name in quotes, or its number.
std::string label_of(const Scene& scene, uint32_t node);

}  // namespace cull::portals
