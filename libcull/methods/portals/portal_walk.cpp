#include "libcull/methods/portals/portal_walk.h"

#include <algorithm>

#include "libcull/methods/portals/item_triangles.h"

namespace cull::portals {

PortalWalk::PortalWalk(const CellGraph& graph, const FrameView& frame,
                       const PortalSettings& settings)
    : graph_(&graph),
      frame_(&frame),
      settings_(settings),
      screen_(frame),
      visits_by_cell_(graph.outside() + 1) {
  start();
  for (uint32_t visit = 0; visit < visits_.size() && !gave_up(); ++visit) {
    if (visits_[visit].cell == graph.outside() && sees_all_from_outside()) continue;
    for (const CellGraph::Exit exit : graph.exits_of(visits_[visit].cell)) leave(visit, exit);
  }
}

/// The view begins at the near plane, not at the eye, so a doorway needs no rule of its own.
void PortalWalk::start() {
  const RightBox& near = screen_.near_box();
  std::vector<const Cell*> cells;
  for (const uint32_t cell : graph_->cells_near(near)) {
    if (cell == graph_->outside()) continue;
    cells.push_back(&graph_->cells()[cell]);
    enter(cell, PortalScreen::whole(), std::nullopt, 0);
  }
  const auto holds_near_plane = [&](uint32_t item) {
    return graph_->box_of(item).bounds().intersects(near.bounds()) &&
           is_solid(frame_->pose, frame_->items.object_of(item)) && screen_.starts_inside(item);
  };
  // From inside a wall, the view can run along it and come out anywhere.
  const auto is_in_wall = [&](const Visit& visit) {
    const Cell& cell = graph_->cells()[visit.cell];
    const RightBox around{near.centre, near.axes, near.half_sizes.array() + cell.margin};
    const bool is_at_edge = !cell.holds(around);
    return std::ranges::any_of(graph_->members_of(visit.cell), [&](uint32_t item) {
      // A thick wall reaches farther in than the margin.
      return (is_at_edge || !cell.holds(graph_->box_of(item))) && holds_near_plane(item);
    });
  };
  if (!screen_.starts_within(cells) || std::ranges::any_of(visits_, is_in_wall)) {
    enter(graph_->outside(), PortalScreen::whole(), std::nullopt, 0);
  }
}

void PortalWalk::leave(uint32_t visit, CellGraph::Exit exit) {
  const Portal& portal = graph_->portals()[exit.portal];
  if (screen_.faces(portal.plane) != exit.is_front) return;
  Outline window = screen_.window_of(portal.polygon);
  if (settings_.window == PortalWindow::rectangle && !window.empty())
    window = outline_of(bounds_of(window));
  window = intersection(std::move(window), visits_[visit].window);
  if (window.empty()) return;
  if (const std::optional<Stop> stop = obstacle(visit, exit, window)) {
    stops_.push_back(*stop);
    return;
  }
  for (const uint32_t cell : graph_->cells_beyond(exit)) {
    if (settings_.routes == PortalRoutes::first && !visits_by_cell_[cell].empty()) {
      stops_.push_back({visit, exit, Stop::Reason::visited});
    } else {
      enter(cell, window, visit, exit.portal);
    }
  }
}

std::optional<Stop> PortalWalk::obstacle(uint32_t visit, CellGraph::Exit exit,
                                         const Outline& window) const {
  const Portal& portal = graph_->portals()[exit.portal];
  const Marker& marker = frame_->scene().nodes[portal.node].marker;
  if (marker.one_way && !exit.is_front) return Stop{visit, exit, Stop::Reason::one_way};
  if (settings_.closed && (marker.closed || !frame_->pose.is_shown(portal.node)))
    return Stop{visit, exit, Stop::Reason::closed};
  if (!settings_.occluded) return std::nullopt;
  for (const uint32_t item : graph_->members_of(visits_[visit].cell)) {
    if (screen_.hides(item, graph_->box_of(item), window, portal.plane))
      return Stop{visit, exit, Stop::Reason::occluded, item};
  }
  return std::nullopt;
}

void PortalWalk::enter(uint32_t cell, const Outline& window, std::optional<uint32_t> from,
                       uint32_t portal) {
  // All that follows depends on the cell and the window alone. Windows only shrink, so this also
  // ends every loop.
  for (const uint32_t earlier : visits_by_cell_[cell]) {
    if (contains(visits_[earlier].window, window)) return;
  }
  visits_by_cell_[cell].push_back(visits_.size());
  visits_.push_back({cell, window, screen_.planes_around(window), from, portal});
}

std::optional<uint32_t> PortalWalk::visit_showing(uint32_t item, uint32_t cell) const {
  for (const uint32_t visit : visits_by_cell_[cell]) {
    if (!settings_.test_bounds || screen_.touches(visits_[visit].planes, graph_->box_of(item)))
      return visit;
  }
  return std::nullopt;
}

std::optional<uint32_t> PortalWalk::visit_showing(uint32_t item) const {
  for (const uint32_t cell : graph_->cells_of(item)) {
    if (const std::optional<uint32_t> visit = visit_showing(item, cell)) return visit;
  }
  return std::nullopt;
}

bool PortalWalk::bypasses(uint32_t item) const {
  const uint32_t outside = graph_->outside();
  return gave_up() || (sees_all_from_outside() &&
                       (graph_->cells_of(item).front() == outside || visit_showing(item, outside)));
}

}  // namespace cull::portals
