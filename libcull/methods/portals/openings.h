#pragma once

#include "libcull/methods/portals/cell_graph.h"

namespace cull::portals {

/// Where two cells meet with neither a wall nor a portal between them.
struct Opening {
  std::array<uint32_t, 2> cells;
  std::vector<Polygon> parts;  ///< The largest first.
  double area = 0;
};

/// Takes from each face that two cells share the portals and the solid, static triangles within
/// the margin of it. One opening for each pair of cells; those that are not convex are left out.
std::vector<Opening> find_openings(const CellGraph& graph, const Pose& pose, const Items& items);

/// For the user: the first few, and how many more there are.
std::vector<std::string> opening_warnings(std::span<const Opening> openings, const CellGraph& graph,
                                          const Scene& scene);

}  // namespace cull::portals
