#pragma once

#include <algorithm>
#include <vector>

#include "libcull/methods/software/software_kernels.h"
#include "libcull/scene/view.h"

namespace cull::software {

/// Roughly where on screen some boxes lie, and how far the farthest of them is.
class CellMap {
 public:
  void clear(Size size) {
    columns_ = divide_rounding_up(size.width, kCellSide);
    farthest_.assign(size_t{1} * columns_ * divide_rounding_up(size.height, kCellSide), kBeforeAll);
  }

  void add(Sight sight) {
    if (sight.depth == kBeforeAll) return;
    for (int row = sight.top / kCellSide; row <= sight.bottom / kCellSide; ++row) {
      for (int column = sight.left / kCellSide; column <= sight.right / kCellSide; ++column) {
        float& farthest = farthest_[row * columns_ + column];
        farthest = std::min(farthest, sight.depth);
      }
    }
  }

  /// Whether what lies in this sight could hide some of one of the boxes.
  [[nodiscard]] bool has_any_behind(Sight sight) const {
    for (int row = sight.top / kCellSide; row <= sight.bottom / kCellSide; ++row) {
      for (int column = sight.left / kCellSide; column <= sight.right / kCellSide; ++column) {
        if (farthest_[row * columns_ + column] < sight.depth) return true;
      }
    }
    return false;
  }

 private:
  int columns_ = 0;
  std::vector<float> farthest_;
};

}  // namespace cull::software
