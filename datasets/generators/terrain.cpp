#include "datasets/generators/terrain.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "datasets/generators/solids.h"

namespace cull::generators {
namespace {

/// Rises smoothly from 0 at `from` to 1 at `to`.
double smooth_step(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

double grid_to_world(int index) {
  return index * Terrain::kCellSize - Terrain::kHalfSide;
}

/// One octave of value noise over the terrain's grid.
class Undulation {
 public:
  Undulation(int cells_per_bump, float amplitude, Random& random)
      : cells_per_bump_(cells_per_bump),
        side_(Terrain::kTilesPerSide * Terrain::kCellsPerTile / cells_per_bump + 2),
        values_(side_ * side_) {
    for (float& value : values_) value = random.real(-amplitude, amplitude);
  }

  [[nodiscard]] double at(int x, int z) const {
    const float* corner = &values_[z / cells_per_bump_ * side_ + x / cells_per_bump_];
    const double u = smooth_step(0, cells_per_bump_, x % cells_per_bump_);
    const double v = smooth_step(0, cells_per_bump_, z % cells_per_bump_);
    return (1 - v) * ((1 - u) * corner[0] + u * corner[1]) +
           v * ((1 - u) * corner[side_] + u * corner[side_ + 1]);
  }

 private:
  int cells_per_bump_;
  int side_;
  std::vector<float> values_;
};

}  // namespace

Terrain::Terrain(Random& random) {
  const std::array octaves{Undulation(67, 48, random), Undulation(29, 16, random),
                           Undulation(11, 3.5F, random), Undulation(4, 0.5F, random)};
  heights_.reserve(kPointsPerSide * kPointsPerSide);
  for (int row = 0; row < kPointsPerSide; ++row) {
    const double z = grid_to_world(row);
    const double floor = floor_x(z);
    for (int column = 0; column < kPointsPerSide; ++column) {
      const double x = grid_to_world(column);
      double bumps = 0;
      for (const Undulation& octave : octaves) bumps += octave.at(column, row);
      const double from_floor = std::abs(x - floor);
      const double slopes = 170 * smooth_step(30, 620, from_floor);
      const double roughness = 0.15 + 0.85 * smooth_step(10, 260, from_floor);
      const double wild = smooth_step(kPlainRadius, 2.2 * kPlainRadius, std::sqrt(x * x + z * z));
      heights_.push_back(static_cast<float>(wild * (slopes + roughness * bumps)));
    }
  }
}

double Terrain::floor_x(double z) {
  // Straight through the town, then in bends that close the view along the valley.
  return 110 * std::sin(z / 130) * smooth_step(kPlainRadius, 3 * kPlainRadius, std::abs(z));
}

Eigen::Vector3d Terrain::ground(double x, double z) const {
  const double grid_x = (x + kHalfSide) / kCellSize;
  const double grid_z = (z + kHalfSide) / kCellSize;
  const int column = std::clamp(static_cast<int>(grid_x), 0, kPointsPerSide - 2);
  const int row = std::clamp(static_cast<int>(grid_z), 0, kPointsPerSide - 2);
  const double u = grid_x - column;
  const double v = grid_z - row;
  // Cells are split along the diagonal u = v.
  const float off_diagonal = u > v ? height(column + 1, row) : height(column, row + 1);
  const double y = (1 - std::max(u, v)) * height(column, row) + std::abs(u - v) * off_diagonal +
                   std::min(u, v) * height(column + 1, row + 1);
  return {x, y, z};
}

Mesh Terrain::make_tile(int column, int row) const {
  Mesh mesh;
  for (int z = row * kCellsPerTile; z <= (row + 1) * kCellsPerTile; ++z) {
    for (int x = column * kCellsPerTile; x <= (column + 1) * kCellsPerTile; ++x) {
      mesh.positions.emplace_back(static_cast<float>(grid_to_world(x)), height(x, z),
                                  static_cast<float>(grid_to_world(z)));
    }
  }
  constexpr uint32_t kStride = kCellsPerTile + 1;
  for (uint32_t z = 0; z < kCellsPerTile; ++z) {
    for (uint32_t x = 0; x < kCellsPerTile; ++x) {
      const uint32_t corner = z * kStride + x;
      add_quad(mesh, {corner, corner + kStride, corner + kStride + 1, corner + 1});
    }
  }
  return mesh;
}

}  // namespace cull::generators
