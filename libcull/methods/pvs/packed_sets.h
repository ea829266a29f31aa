#pragma once

#include <span>
#include <string>
#include <vector>

#include "libcull/backend/item_set.h"
#include "libcull/methods/pvs/cell_layout.h"
#include "libcull/methods/recipe/cell_settings.h"

namespace cull::pvs {

/// The lengths of the runs of absent and of present items, in turn.
std::string to_runs(const ItemSet& set);
/// Throws InputError if the bytes are no such set.
ItemSet from_runs(std::string_view runs, uint32_t item_count);

/// The sets of all cells as an engine would keep them in memory: one record for each cell, of bits
/// or of runs, or else a tree. The tree halves the cells along their codes. Its first record is the
/// union of all sets, and each node says for each item of its own union which halves have it.
class PackedSets {
 public:
  /// There is a set for each cell, and the cells are in the order of their codes.
  static std::string pack(std::span<const CellKey> cells, std::span<const ItemSet> sets,
                          PvsStorage storage);

  PackedSets() = default;
  /// This and `set_of` throw InputError if the bytes are not what `pack` made.
  PackedSets(std::string bytes, std::span<const CellKey> cells, uint32_t item_count,
             PvsStorage storage);

  /// The index of the cell that holds a unit.
  [[nodiscard]] size_t cell_holding(const Eigen::Vector3i& unit) const;
  [[nodiscard]] ItemSet set_of(size_t cell) const;
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] PvsStorage storage() const { return storage_; }

 private:
  [[nodiscard]] std::string_view record(size_t index) const;

  std::string bytes_;
  std::vector<size_t> record_starts_;
  std::vector<uint64_t> codes_;
  uint32_t item_count_ = 0;
  PvsStorage storage_ = PvsStorage::bitsets;
};

}  // namespace cull::pvs
