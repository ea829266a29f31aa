#pragma once

#include <Eigen/Geometry>
#include <functional>
#include <vector>

#include "libcull/scene/input_limits.h"

namespace cull::pvs {

inline constexpr Limit kBakedCellLimit{1 << 20, "cells"};
inline constexpr Limit kCellsAcrossLimit{1 << 20, "cells along a side"};

/// A cube of 2^level units a side.
struct CellKey {
  Eigen::Vector3i corner = Eigen::Vector3i::Zero();  ///< In units.
  int level = 0;

  /// The corner's bits, interleaved. Cells in this order are neighbours in space.
  [[nodiscard]] uint64_t code() const;
  bool operator==(const CellKey&) const = default;
};

/// Whether a cube larger than a unit is one cell.
using StaysWhole = std::function<bool(const CellKey&)>;

/// A region divided into cubes, which are cut off at its far sides.
struct CellLayout {
  Eigen::AlignedBox3d region;
  double unit = 1;
  int levels = 0;  ///< The highest of a cell; 0 for a grid.

  /// Throws InputError unless the rest can be relied on.
  void check() const;
  [[nodiscard]] Eigen::Vector3i unit_counts() const;
  /// The nearest, for a point outside the region.
  [[nodiscard]] Eigen::Vector3i unit_at(const Eigen::Vector3d& point) const;
  [[nodiscard]] Eigen::AlignedBox3d box_of(const CellKey& cell) const;

  [[nodiscard]] CellKey cell_holding(const Eigen::Vector3i& place,
                                     const StaysWhole& stays_whole) const;
  /// In the order of their codes, which is also that of the questions. Throws InputError if there
  /// are too many.
  [[nodiscard]] std::vector<CellKey> all_cells(const StaysWhole& stays_whole) const;
};

}  // namespace cull::pvs
