// The settings of the methods `portals` and `pvs`. Their declarations say what each means.
#pragma once

#include <cstdint>
#include <string>

namespace cull {

enum class PortalRoutes : uint8_t { all, first };
enum class PortalWindow : uint8_t { outline, rectangle };
enum class PortalOutside : uint8_t { everything, cell };

struct PortalSettings {
  PortalRoutes routes = PortalRoutes::all;
  PortalWindow window = PortalWindow::outline;
  PortalOutside outside = PortalOutside::everything;
  bool test_bounds = true;
  bool closed = true;
  bool occluded = true;
};

enum class PvsCells : uint8_t { grid, octree };
enum class PvsSampling : uint8_t { guided, uniform, centre };
enum class PvsStorage : uint8_t { bitsets, runs, hierarchy };

struct PvsSettings {
  static constexpr int kMostRays = 1 << 30;

  std::string file;
  PvsCells cells = PvsCells::grid;
  double cell_size = 0;
  int levels = 3;
  PvsSampling sampling = PvsSampling::guided;
  int rays = 1 << 20;
  double miss_rate = 0.01;
  double smallest_occluder = 0;
  double smallest_hole = 0;
  PvsStorage storage = PvsStorage::hierarchy;
  bool unite = true;
  double border = 0;

  bool operator==(const PvsSettings&) const = default;
};

}  // namespace cull
