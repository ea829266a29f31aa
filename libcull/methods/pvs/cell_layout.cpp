#include "libcull/methods/pvs/cell_layout.h"

#include <bit>

namespace cull::pvs {
namespace {

void add_cells_within(const CellKey& cube, const CellLayout& layout, const StaysWhole& stays_whole,
                      std::vector<CellKey>& cells) {
  if ((cube.corner.array() >= layout.unit_counts().array()).any()) return;
  if (cube.level == 0 || (cube.level <= layout.levels && stays_whole(cube))) {
    if (cells.size() == kBakedCellLimit.most) {
      throw InputError("there would be over {} cells; raise pvs.cell_size", kBakedCellLimit.most);
    }
    cells.push_back(cube);
    return;
  }
  const int half = 1 << (cube.level - 1);
  for (int child = 0; child < 8; ++child) {
    add_cells_within({cube.corner + half * Eigen::Vector3i(child & 1, child >> 1 & 1, child >> 2),
                      cube.level - 1},
                     layout, stays_whole, cells);
  }
}

}  // namespace

uint64_t CellKey::code() const {
  uint64_t code = 0;
  for (int bit = 0; bit < 63; ++bit)
    code |= static_cast<uint64_t>(corner[bit % 3] >> (bit / 3) & 1) << bit;
  return code;
}

void CellLayout::check() const {
  if (region.isEmpty() || !is_within_reach(region.min()) || !is_within_reach(region.max()) ||
      !(unit > 0 && unit <= kLargestCoordinate) || levels < 0 || levels > 8) {
    throw InputError("the cells have no usable region or size");
  }
  if (region.sizes().maxCoeff() > unit * static_cast<double>(kCellsAcrossLimit.most)) {
    throw InputError("there would be over {} {}; raise pvs.cell_size", kCellsAcrossLimit.most,
                     kCellsAcrossLimit.unit);
  }
}

Eigen::Vector3i CellLayout::unit_counts() const {
  return (region.sizes() / unit).array().ceil().max(1).cast<int>();
}

Eigen::Vector3i CellLayout::unit_at(const Eigen::Vector3d& point) const {
  return ((point - region.min()) / unit)
      .array()
      .max(0)
      .min(unit_counts().cast<double>().array() - 1)
      .cast<int>();
}

Eigen::AlignedBox3d CellLayout::box_of(const CellKey& cell) const {
  const Eigen::Vector3d low = region.min() + unit * cell.corner.cast<double>();
  return {low.cwiseMin(region.max()),
          (low.array() + unit * (1 << cell.level)).matrix().cwiseMin(region.max())};
}

CellKey CellLayout::cell_holding(const Eigen::Vector3i& place,
                                 const StaysWhole& stays_whole) const {
  for (int level = levels; level > 0; --level) {
    CellKey cube{place / (1 << level) * (1 << level), level};
    if (stays_whole(cube)) return cube;
  }
  return {place, 0};
}

std::vector<CellKey> CellLayout::all_cells(const StaysWhole& stays_whole) const {
  const auto top =
      static_cast<int>(std::bit_width(static_cast<unsigned>(unit_counts().maxCoeff() - 1)));
  std::vector<CellKey> cells;
  add_cells_within({.level = std::max(top, levels)}, *this, stays_whole, cells);
  return cells;
}

}  // namespace cull::pvs
