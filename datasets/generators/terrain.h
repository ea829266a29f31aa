#pragma once

#include <vector>

#include "datasets/generators/random.h"
#include "libcull/scene/mesh.h"

namespace cull::generators {

/// A square of hills about the origin, with a winding valley along Z that is level near the middle.
class Terrain {
 public:
  static constexpr int kTilesPerSide = 16;
  static constexpr int kCellsPerTile = 32;
  static constexpr double kCellSize = 3;
  static constexpr double kHalfSide = kTilesPerSide * kCellsPerTile * kCellSize / 2;
  /// The ground is level within this distance of the origin, for a town.
  static constexpr double kPlainRadius = 130;

  explicit Terrain(Random& random);

  /// The X of the valley's floor.
  static double floor_x(double z);

  /// The point of the tiles' triangles above or below (x, z), which must be on the terrain.
  [[nodiscard]] Eigen::Vector3d ground(double x, double z) const;

  /// An open surface in world coordinates, whose border vertices equal its neighbours' exactly.
  [[nodiscard]] Mesh make_tile(int column, int row) const;

 private:
  static constexpr int kPointsPerSide = kTilesPerSide * kCellsPerTile + 1;

  [[nodiscard]] float height(int x, int z) const { return heights_[z * kPointsPerSide + x]; }

  std::vector<float> heights_;
};

}  // namespace cull::generators
