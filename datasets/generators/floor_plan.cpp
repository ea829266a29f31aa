#include "datasets/generators/floor_plan.h"

#include <algorithm>
#include <numeric>

#include "datasets/generators/walk.h"

namespace cull::generators {
namespace {

/// Where the walls stand along one axis.
std::vector<float> wall_lines(int rooms, Random& random) {
  std::vector<float> lines{0};
  for (int i = 0; i < rooms; ++i)
    lines.push_back(lines.back() + 0.5F * static_cast<float>(random.integer(12, 15)));
  return lines;
}

void lay_out(int columns, int rows, Random& random, FloorPlan& plan) {
  const std::vector<float> xs = wall_lines(columns, random);
  const std::vector<float> zs = wall_lines(rows, random);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int index = row * columns + column;
      const Room room{{(xs[column] + xs[column + 1]) / 2, 0, (zs[row] + zs[row + 1]) / 2},
                      xs[column + 1] - xs[column],
                      zs[row + 1] - zs[row]};
      plan.rooms.push_back(room);
      const Eigen::Vector3d east(room.width / 2, 0, 0);
      const Eigen::Vector3d south(0, 0, room.depth / 2);
      plan.walls.push_back(
          {room.centre - east, false, room.depth, {column > 0 ? index - 1 : -1, index}});
      plan.walls.push_back(
          {room.centre - south, true, room.width, {row > 0 ? index - columns : -1, index}});
      if (column + 1 == columns)
        plan.walls.push_back({room.centre + east, false, room.depth, {index, -1}});
      if (row + 1 == rows)
        plan.walls.push_back({room.centre + south, true, room.width, {index, -1}});
    }
  }
  for (Wall& wall : plan.walls) wall.offset = static_cast<float>(random.integer(-10, 10)) / 16;
}

/// The rooms of the walk: eastwards, with a step to either side now and then.
std::vector<int> choose_route(int columns, int rows, Random& random) {
  constexpr size_t kLongestRoute = 21;
  int row = rows / 2;
  std::vector<int> route;
  for (int column = 0; column < columns && route.size() < kLongestRoute; ++column) {
    route.push_back(row * columns + column);
    const int next = std::clamp(row + random.integer(-1, 1), 0, rows - 1);
    if (next != row) route.push_back((row = next) * columns + column);
  }
  return route;
}

/// From the middle of each room, squarely through the next doorway, with a row exactly in it.
void walk_through(const std::vector<int>& route, Random& random, FloorPlan& plan) {
  constexpr double kSpeed = 1.4;
  constexpr double kApproach = 1.2;
  Eigen::Vector3d feet = plan.rooms[route.front()].centre;
  double heading = 90;
  const auto go_to = [&](const Eigen::Vector3d& place, double degrees, double pitch = 0) {
    add_stride(plan.walk, {place, degrees, pitch, (place - feet).norm() / kSpeed});
    feet = place;
  };
  for (size_t step = 0; step + 1 < route.size(); ++step) {
    const std::array rooms{std::min(route[step], route[step + 1]),
                           std::max(route[step], route[step + 1])};
    Wall& wall = *std::ranges::find(plan.walls, rooms, &Wall::rooms);
    wall.opening = Opening::doorway;
    const bool is_forward = rooms[0] == route[step];
    const double onward = wall.runs_along_x ? (is_forward ? 180 : 0) : 90;
    const double glance = random.real(-40, 40);
    go_to(plan.rooms[route[step]].centre, (heading + onward) / 2 + glance, random.real(-15, 0));
    heading = onward;
    const Eigen::Vector3d ahead = (is_forward ? kApproach : -kApproach) * wall.across();
    go_to(wall.threshold() - ahead, heading);
    go_to(wall.threshold(), heading);
    wall.walked_at = plan.walk.shots.back().time;
    go_to(wall.threshold() + ahead, heading + random.real(-25, 25));
  }
  go_to(plan.rooms[route.back()].centre, heading + 60);
}

/// Joins rooms until all are one group, as Kruskal's algorithm does, and adds some loops.
void cut_openings(Random& random, FloorPlan& plan) {
  std::vector<Wall*> inner;
  for (Wall& wall : plan.walls) {
    if (std::ranges::min(wall.rooms) < 0) continue;
    inner.push_back(&wall);
    std::swap(inner.back(), inner[random.below(inner.size())]);
  }
  std::vector<int> leaders(plan.rooms.size());
  std::ranges::iota(leaders, 0);
  const auto leader_of = [&](int room) {
    while (leaders[room] != room) room = leaders[room] = leaders[leaders[room]];
    return room;
  };
  size_t doors_left = 2 * plan.rooms.size() / 5;
  for (Wall* wall : inner) {
    const int first = leader_of(wall->rooms[0]);
    const int second = leader_of(wall->rooms[1]);
    leaders[first] = second;
    if (first != second || wall->walked_at || random.chance(0.25F)) {
      wall->opening = doors_left > 0 ? Opening::door : Opening::doorway;
      if (doors_left > 0) --doors_left;
    } else if (random.chance(0.25F)) {
      wall->opening = Opening::window;
    }
  }
}

}  // namespace

FloorPlan make_floor_plan(int columns, int rows, Random& random) {
  FloorPlan plan;
  lay_out(columns, rows, random, plan);
  walk_through(choose_route(columns, rows, random), random, plan);
  cut_openings(random, plan);
  return plan;
}

}  // namespace cull::generators
