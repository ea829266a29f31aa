#pragma once

#include <optional>
#include <vector>

#include "datasets/generators/random.h"
#include "libcull/scene/path.h"

namespace cull::generators {

inline constexpr float kRoomHeight = 3;
inline constexpr float kWallThickness = 0.2F;
inline constexpr float kOpeningWidth = 1.2F;
inline constexpr float kOpeningTop = 2.1F;
/// Either side of a room's centre lines, free of furniture. Every opening lies within it.
inline constexpr float kLaneHalfWidth = 1.3F;

enum class Opening : uint8_t { none, doorway, door, window };

struct Room {
  Eigen::Vector3d centre;  ///< On the floor.
  float width = 0;         ///< Along X, between the centre lines of the walls.
  float depth = 0;
};

struct Wall {
  Eigen::Vector3d centre;  ///< On the floor.
  bool runs_along_x = false;
  float length = 0;
  /// The rooms on its two sides, lower coordinate first. -1 is the outside.
  std::array<int, 2> rooms{};
  Opening opening = Opening::none;
  float offset = 0;                 ///< Of the opening, along the wall.
  std::optional<double> walked_at;  ///< When the walk goes through it.

  [[nodiscard]] Eigen::Vector3d along() const {
    return Eigen::Vector3d::Unit(runs_along_x ? 0 : 2);
  }
  [[nodiscard]] Eigen::Vector3d across() const {
    return Eigen::Vector3d::Unit(runs_along_x ? 2 : 0);
  }
  /// The middle of the opening, on the floor.
  [[nodiscard]] Eigen::Vector3d threshold() const { return centre + offset * along(); }
};

/// A grid of rooms, each of which can be reached from every other.
struct FloorPlan {
  std::vector<Room> rooms;
  std::vector<Wall> walls;
  Track walk;
};

/// Two rooms in five have a door.
FloorPlan make_floor_plan(int columns, int rows, Random& random);

}  // namespace cull::generators
