#include "libcull/methods/portals/cell_graph.h"

#include <algorithm>

namespace cull::portals {

CellGraph::CellGraph(const Pose& pose, const Items& items)
    : shapes_(marked_shapes(pose)),
      exits_(outside() + 1),
      boxes_(items.count()),
      cells_of_(items.count()),
      members_(outside() + 1) {
  for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
    if (pose.scene().nodes[node].marker.is_set())
      marker_places_.emplace_back(node, pose.node_transform(node));
  }
  std::vector<Eigen::AlignedBox3d> bounds;
  for (const Cell& cell : cells()) bounds.push_back(cell.bounds(cell.margin));
  cell_tree_ = BoxTree(bounds);

  for (const Portal& portal : portals()) {
    const std::array beside{cells_beside(portal, 1), cells_beside(portal, -1)};
    // Such a portal is in a wall that its cell's volume reaches into or beyond.
    const bool is_within_one =
        beside[0].adjoining.size() == 1 && beside[0].adjoining == beside[1].adjoining;
    std::array sides{beside[0].adjoining, beside[1].adjoining};
    for (const int side : {0, 1}) {
      // The gap may be a thick wall or a street.
      if (sides[side].empty() || is_within_one) {
        for (const uint32_t cell : beside[side].distant) {
          sides[side].push_back(cell);
          passages_.push_back({beside[side].reach, cell});
        }
        sides[side].push_back(outside());
      }
      for (const uint32_t cell : sides[side])
        exits_[cell].push_back({static_cast<uint32_t>(sides_.size()), side == 0});
    }
    sides_.push_back(std::move(sides));
  }

  for (uint32_t item = 0; item < items.count(); ++item) {
    if (pose.moves(items.object_of(item))) {
      moving_items_.push_back(item);
    } else {
      enter(pose, items, item);
    }
  }
  for (const std::vector<uint32_t>& members : members_)
    static_member_counts_.push_back(members.size());
}

CellGraph::Beside CellGraph::cells_beside(const Portal& portal, double side) const {
  const Eigen::Vector3d away = side * portal.plane.head<3>();
  const Eigen::AlignedBox3d bounds = bounds_of(portal.polygon);
  const double farthest = bounds.diagonal().norm();
  const auto enters = [&](const Cell& cell, double distance) {
    return !clipped(shifted(portal.polygon, distance * away), cell.planes, -cell.tolerance())
                .empty();
  };
  Beside beside{.reach = bounds.merged(bounds.translated(farthest * away))};
  cell_tree_.for_each_touching(beside.reach, [&](uint32_t index) {
    const Cell& cell = cells()[index];
    if (enters(cell, 2 * cell.tolerance()) || enters(cell, cell.margin)) {
      beside.adjoining.push_back(index);
    } else if (enters(cell, farthest / 4) || enters(cell, farthest / 2) || enters(cell, farthest)) {
      beside.distant.push_back(index);
    }
    return true;
  });
  return beside;
}

std::vector<uint32_t> CellGraph::cells_near(const RightBox& box) const {
  std::vector<uint32_t> near;
  bool is_held = false;
  cell_tree_.for_each_touching(box.bounds(), [&](uint32_t index) {
    const Cell& cell = cells()[index];
    if (!cell.touches(box, cell.margin)) return true;
    near.push_back(index);
    is_held = is_held || cell.holds(box);
    return true;
  });
  if (!is_held) near.push_back(outside());
  return near;
}

void CellGraph::enter(const Pose& pose, const Items& items, uint32_t item) {
  boxes_[item] = RightBox::of_item(pose, items, item);
  std::vector<uint32_t>& held_by = cells_of_[item] = cells_near(boxes_[item]);
  // What stands between a cell and its portal shows from the cell, even if the portal does not.
  if (held_by.front() != outside()) {
    const Eigen::AlignedBox3d bounds = boxes_[item].bounds();
    for (const Passage& passage : passages_) {
      if (passage.bounds.intersects(bounds) && !std::ranges::contains(held_by, passage.cell))
        held_by.insert(held_by.begin(), passage.cell);
    }
  }
  for (const uint32_t cell : held_by) members_[cell].push_back(item);
}

bool CellGraph::is_out_of_date(const Pose& pose) const {
  return std::ranges::any_of(marker_places_, [&](const auto& place) {
    return pose.node_transform(place.first).matrix() != place.second.matrix();
  });
}

void CellGraph::follow(const Pose& pose, const Items& items) {
  for (size_t cell = 0; cell < members_.size(); ++cell)
    members_[cell].resize(static_member_counts_[cell]);
  for (const uint32_t item : moving_items_) enter(pose, items, item);
}

uint64_t CellGraph::bytes() const {
  uint64_t bytes = 0;
  for (const Cell& cell : cells()) bytes += std::span(cell.planes).size_bytes();
  for (const Portal& portal : portals()) bytes += std::span(portal.polygon).size_bytes();
  for (size_t cell = 0; cell < members_.size(); ++cell) {
    bytes += std::span(members_[cell]).size_bytes() + std::span(exits_[cell]).size_bytes();
  }
  return bytes;
}

}  // namespace cull::portals
