#include "libcull/methods/portals/portal_story.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace cull::portals {
namespace {

class RouteTeller {
 public:
  RouteTeller(const FrameView& frame, const CellGraph& graph, const PortalWalk& walk)
      : frame_(frame), graph_(graph), walk_(walk) {}

  Story tell(uint32_t item, std::span<const Opening> openings) && {
    const std::vector<uint32_t>& cells = graph_.cells_of(item);
    std::vector<uint32_t> starts;
    for (const Visit& visit : walk_.visits()) {
      if (!visit.from) starts.push_back(visit.cell);
    }
    story_.steps.push_back({"Camera", "in " + names_of(starts)});
    story_.steps.push_back({"Belongs", "to " + names_of(cells)});
    const std::optional<uint32_t> showing = walk_.visit_showing(item);
    if (!showing && walk_.bypasses(item)) {
      story_.phase = "bypass";
      story_.reason =
          walk_.gave_up() ? "the walk gave up, as there were too many routes"
          : cells.front() == graph_.outside()
              ? "it is in no cell, and so is always drawn"
              : "the view reaches the outside of all cells, from where anything may be seen";
      return std::move(story_);
    }
    story_.phase = "portal-walk";
    if (showing) {
      story_.reason = fmt::format("its box is in the window through which {} is seen",
                                  name_of(walk_.visits()[*showing].cell));
      add_route(*showing);
    } else {
      tell_why_not(cells, openings);
    }
    for (const uint32_t cell : cells) draw_cell(cell);
    return std::move(story_);
  }

 private:
  using Kind = Story::Stroke::Kind;
  static constexpr int kMostTold = 4;

  [[nodiscard]] std::string name_of(uint32_t cell) const {
    return cell == graph_.outside() ? "the outside"
                                    : label_of(frame_.scene(), graph_.cells()[cell].node);
  }

  [[nodiscard]] std::string names_of(std::span<const uint32_t> cells) const {
    std::vector<std::string> names;
    for (const uint32_t cell : cells) {
      if (cell != graph_.outside() || cells.size() == 1) names.push_back(name_of(cell));
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  void draw_cell(uint32_t cell) {
    if (cell == graph_.outside()) return;
    for (Polygon& face : graph_.cells()[cell].faces()) {
      if (!face.empty()) story_.strokes.push_back({std::move(face), true, Kind::plain, "cell"});
    }
  }

  void add_route(uint32_t last) {
    std::vector<const Visit*> route{&walk_.visits()[last]};
    while (const std::optional<uint32_t> from = route.back()->from)
      route.push_back(&walk_.visits()[*from]);
    std::reverse(route.begin(), route.end());
    story_.steps.push_back({"Route", "starts in " + name_of(route.front()->cell)});
    draw_cell(route.front()->cell);
    Polygon path{frame_.view.eye};
    for (const Visit* visit : std::span(route).subspan(1)) {
      const Portal& portal = graph_.portals()[visit->portal];
      story_.steps.push_back(
          {"", fmt::format("through {} into {}, leaving {:.3g}% of the screen",
                           label_of(frame_.scene(), portal.node), name_of(visit->cell),
                           100 * area_of(visit->window) / area_of(PortalScreen::whole()))});
      Polygon window = walk_.screen().cast_onto(visit->window, portal.plane);
      path.emplace_back(bounds_of(window).center());
      story_.strokes.push_back({std::move(window), true, Kind::passed, "route and windows"});
      draw_cell(visit->cell);
    }
    if (path.size() > 1)
      story_.strokes.push_back({std::move(path), false, Kind::passed, "route and windows"});
  }

  void add_stop(const Stop& stop) {
    constexpr std::array kWords{"is closed", "is one-way, and faces away", "is hidden by",
                                "leads to a cell already visited"};
    const Portal& portal = graph_.portals()[stop.exit.portal];
    add_route(stop.visit);
    story_.steps.push_back(
        {"", fmt::format("stops at {}, which {}", label_of(frame_.scene(), portal.node),
                         kWords[static_cast<int>(stop.reason)])});
    if (stop.reason == Stop::Reason::occluded)
      story_.steps.back().object = frame_.items.object_of(stop.occluder);
    story_.strokes.push_back({portal.polygon, true, Kind::blocked, "not passed"});
  }

  void tell_why_not(std::span<const uint32_t> cells, std::span<const Opening> openings) {
    const auto is_own = [&](uint32_t cell) {
      return cell != graph_.outside() && std::ranges::contains(cells, cell);
    };
    int routes = 0;
    for (uint32_t visit = 0; visit < walk_.visits().size(); ++visit) {
      if (is_own(walk_.visits()[visit].cell) && ++routes <= kMostTold) add_route(visit);
    }
    story_.reason = routes > 0 ? "its box is outside every window through which its cells are seen"
                               : "no route reaches any of its cells";

    int stops = 0;
    for (const Stop& stop : walk_.stops()) {
      const bool is_on_the_way = std::ranges::any_of(
          cells, [&](uint32_t cell) { return is_own(cell) && lies_beyond(stop, cell); });
      if (is_on_the_way && ++stops <= kMostTold) add_stop(stop);
    }
    for (const Opening& opening : openings) {
      if (std::ranges::none_of(opening.cells, is_own)) continue;
      story_.steps.push_back(
          {"Opening", fmt::format("between {} and {} has no portal", name_of(opening.cells[0]),
                                  name_of(opening.cells[1]))});
      for (const Polygon& part : opening.parts)
        story_.strokes.push_back({part, true, Kind::blocked, "not passed"});
    }
  }

  [[nodiscard]] bool lies_beyond(const Stop& stop, uint32_t cell) const {
    const PortalScreen& screen = walk_.screen();
    const Portal& portal = graph_.portals()[stop.exit.portal];
    std::vector<Plane> planes = screen.planes_around(screen.window_of(portal.polygon));
    planes.emplace_back(stop.exit.is_front ? Plane(-portal.plane) : portal.plane);
    planes.back().w() -= graph_.cells()[cell].margin;
    return screen.touches(planes, graph_.cells()[cell].box);
  }

  const FrameView& frame_;
  const CellGraph& graph_;
  const PortalWalk& walk_;
  Story story_;
};

}  // namespace

Story tell_route(uint32_t item, const FrameView& frame, const CellGraph& graph,
                 const PortalWalk& walk, std::span<const Opening> openings) {
  return RouteTeller(frame, graph, walk).tell(item, openings);
}

}  // namespace cull::portals
