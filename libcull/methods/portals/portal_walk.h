#pragma once

#include <optional>

#include "libcull/methods/portals/portal_screen.h"
#include "libcull/methods/recipe/cell_settings.h"

namespace cull::portals {

/// One route from the camera to a cell.
struct Visit {
  uint32_t cell = 0;
  Outline window;
  std::vector<Plane> planes;     ///< Around the window.
  std::optional<uint32_t> from;  ///< The visit before; none where the camera is.
  uint32_t portal = 0;           ///< The one passed since.
};

/// A portal in view that the walk did not pass.
struct Stop {
  enum class Reason : uint8_t { closed, one_way, occluded, visited };

  uint32_t visit = 0;
  CellGraph::Exit exit;
  Reason reason = Reason::closed;
  uint32_t occluder = 0;  ///< An item.
};

/// Walks from the camera's cells through every portal in view, narrowing the window at each.
class PortalWalk {
 public:
  /// The graph and the frame must outlive this.
  PortalWalk(const CellGraph& graph, const FrameView& frame, const PortalSettings& settings);

  /// The first visit through which an item in the frustum may show.
  [[nodiscard]] std::optional<uint32_t> visit_showing(uint32_t item) const;
  /// Whether the item is drawn without regard to its cells.
  [[nodiscard]] bool bypasses(uint32_t item) const;
  [[nodiscard]] bool keeps(uint32_t item) const { return visit_showing(item) || bypasses(item); }

  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }
  [[nodiscard]] const std::vector<Stop>& stops() const { return stops_; }
  [[nodiscard]] const PortalScreen& screen() const { return screen_; }
  /// Whether there were too many routes, so that everything is kept.
  [[nodiscard]] bool gave_up() const { return visits_.size() >= kMostVisits; }

 private:
  static constexpr size_t kMostVisits = 1 << 14;

  void start();
  void leave(uint32_t visit, CellGraph::Exit exit);
  [[nodiscard]] std::optional<Stop> obstacle(uint32_t visit, CellGraph::Exit exit,
                                             const Outline& window) const;
  void enter(uint32_t cell, const Outline& window, std::optional<uint32_t> from, uint32_t portal);
  [[nodiscard]] std::optional<uint32_t> visit_showing(uint32_t item, uint32_t cell) const;
  [[nodiscard]] bool sees_all_from_outside() const {
    return settings_.outside == PortalOutside::everything;
  }

  const CellGraph* graph_;
  const FrameView* frame_;
  PortalSettings settings_;
  PortalScreen screen_;
  std::vector<Visit> visits_;
  std::vector<std::vector<uint32_t>> visits_by_cell_;
  std::vector<Stop> stops_;
};

}  // namespace cull::portals
