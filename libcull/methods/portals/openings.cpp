#include "libcull/methods/portals/openings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "libcull/methods/portals/item_triangles.h"
#include "raster/parallel.h"

namespace cull::portals {
namespace {

/// One face of a cell, with coordinates of its own.
class CellFace {
 public:
  CellFace(const Cell& cell, const Plane& plane)
      : cell_(&cell),
        plane_(plane),
        size_(cell.box.half_sizes.norm()),
        origin_(cell.box.centre - height_above(plane, cell.box.centre) * inward()) {
    across_.col(0) = inward().unitOrthogonal();
    across_.col(1) = inward().cross(across_.col(0));
  }

  [[nodiscard]] Eigen::Vector3d inward() const { return plane_.head<3>(); }

  [[nodiscard]] Outline flattened(const Polygon& polygon) const {
    Outline points;
    for (const Eigen::Vector3d& point : polygon)
      points.emplace_back(across_.transpose() * (point - origin_) / size_);
    return outline_around(std::move(points));
  }

  /// The part of the face, less a rim for rounding, that the neighbour lies beyond.
  [[nodiscard]] Outline shared_with(const Cell& neighbour, const Polygon& face) const {
    const Polygon beyond = shifted(face, -std::min(cell_->margin, neighbour.margin) * inward());
    const Polygon within = clipped(beyond, neighbour.planes, -neighbour.tolerance());
    return flattened(
        clipped(shifted(within, 2 * cell_->margin * inward()), cell_->planes, -cell_->tolerance()));
  }

  /// What stops or carries the view from the cell, near the face.
  [[nodiscard]] std::vector<Outline> covers(const CellGraph& graph, uint32_t cell, const Pose& pose,
                                            const Items& items) const {
    const double depth = 2 * cell_->margin;
    const std::array<Plane, 2> slab{plane_, -plane_};
    std::vector<Outline> outlines;
    const auto add = [&](const Polygon& polygon) {
      if (Outline outline = flattened(polygon); !outline.empty())
        outlines.push_back(std::move(outline));
    };
    for (const CellGraph::Exit& exit : graph.exits_of(cell)) {
      const Polygon& portal = graph.portals()[exit.portal].polygon;
      if (!clipped(portal, slab, depth).empty()) add(portal);
    }
    for (const uint32_t item : graph.members_of(cell)) {
      const uint32_t object = items.object_of(item);
      const RightBox& box = graph.box_of(item);
      const double offset = std::abs(height_above(plane_, box.centre));
      const double reach = box.reach(inward());
      if (pose.moves(object) || !is_solid(pose, object) || offset > reach + depth) continue;
      // A wall across the face counts whole, if it ends before the middle of the cell.
      const bool is_wall = offset < reach && offset + reach < 5 * cell_->margin;
      const double within = is_wall ? std::max(depth, offset + reach + cell_->tolerance()) : depth;
      for_each_triangle(pose, items, item,
                        [&](const Polygon& corners, const Eigen::Vector3d& front) {
                          if (front.dot(inward()) >= 0) add(clipped(corners, slab, within));
                        });
    }
    return outlines;
  }

  void add_uncovered(const Outline& shared, std::span<const Outline> covers,
                     Opening& opening) const {
    constexpr size_t kMostParts = 256;
    const double least_side = cell_->tolerance() / size_;
    std::vector<Outline> parts =
        uncovered_parts(shared, covers, least_side * least_side, kMostParts);
    // What is long but no wider than rounding is a seam.
    std::erase_if(parts, [&](const Outline& part) {
      return area_of(part) < least_side * bounds_of(part).diagonal().norm();
    });
    std::ranges::stable_sort(parts, {}, [](const Outline& part) { return -area_of(part); });
    for (const Outline& part : parts) {
      opening.area += area_of(part) * size_ * size_;
      Polygon& polygon = opening.parts.emplace_back();
      for (const Eigen::Vector2d& point : part)
        polygon.emplace_back(origin_ + across_ * point * size_);
    }
  }

 private:
  const Cell* cell_;
  Plane plane_;
  double size_;
  Eigen::Vector3d origin_;
  Eigen::Matrix<double, 3, 2> across_;
};

std::vector<Opening> openings_from(uint32_t index, const CellGraph& graph, const Pose& pose,
                                   const Items& items) {
  const Cell& cell = graph.cells()[index];
  std::vector<Opening> openings;
  if (!cell.is_convex) return openings;
  const std::vector<uint32_t> neighbours = graph.cells_near(cell.box);
  const std::vector<Polygon> faces = cell.faces();
  for (size_t side = 0; side < faces.size(); ++side) {
    const CellFace face(cell, cell.planes[side]);
    std::optional<std::vector<Outline>> covers;
    for (const uint32_t other : neighbours) {
      if (other == index || other == graph.outside() || !graph.cells()[other].is_convex) continue;
      const Outline shared = face.shared_with(graph.cells()[other], faces[side]);
      if (shared.empty()) continue;
      if (!covers) covers = face.covers(graph, index, pose, items);
      Opening opening{{index, other}};
      face.add_uncovered(shared, *covers, opening);
      if (!opening.parts.empty()) openings.push_back(std::move(opening));
    }
  }
  return openings;
}

}  // namespace

std::vector<Opening> find_openings(const CellGraph& graph, const Pose& pose, const Items& items) {
  std::vector<std::vector<Opening>> by_cell(graph.cells().size());
  parallel_for(std::ssize(by_cell), 4,
               [&](int64_t cell) { by_cell[cell] = openings_from(cell, graph, pose, items); });
  std::vector<Opening> openings;
  std::set<std::pair<uint32_t, uint32_t>> pairs;
  for (std::vector<Opening>& found : by_cell) {
    for (Opening& opening : found) {
      if (pairs.insert(std::minmax(opening.cells[0], opening.cells[1])).second)
        openings.push_back(std::move(opening));
    }
  }
  return openings;
}

std::vector<std::string> opening_warnings(std::span<const Opening> openings, const CellGraph& graph,
                                          const Scene& scene) {
  constexpr size_t kMostListed = 8;
  std::vector<std::string> warnings;
  for (const Opening& opening : openings.first(std::min(openings.size(), kMostListed))) {
    const Eigen::Vector3d place = bounds_of(opening.parts.front()).center();
    warnings.push_back(fmt::format(
        "no portal covers an opening of area {:.3g} between the cells {} and {}, near {:.2f}, "
        "{:.2f}, {:.2f}",
        opening.area, label_of(scene, graph.cells()[opening.cells[0]].node),
        label_of(scene, graph.cells()[opening.cells[1]].node), place.x(), place.y(), place.z()));
  }
  if (openings.size() > kMostListed) {
    warnings.push_back(
        fmt::format("{} more pairs of cells have such an opening", openings.size() - kMostListed));
  }
  return warnings;
}

}  // namespace cull::portals
