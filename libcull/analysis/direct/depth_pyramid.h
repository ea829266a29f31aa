#pragma once

#include <functional>
#include <vector>

#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/placement.h"
#include "libcull/scene/view.h"

namespace cull {

/// Reverse depth for a view's samples, in memory that the caller owns. Distances are in floats.
struct BorrowedDepth {
  const float* depths;
  int64_t row_stride;
  int64_t plane_stride;
};

struct PlacedBox {
  Eigen::AlignedBox3d box;
  Transform transform = Transform::Identity();
};

/// A recipe's pyramid and test outside its schedule.
class DepthPyramid {
 public:
  /// The depth must outlive this, as it may serve as level 0. Throws InputError if it is not
  /// reverse depth, or the recipe has no pyramid.
  DepthPyramid(Recipe recipe, View view, const BorrowedDepth& depth);

  struct Level {
    const float* values;  ///< In the recipe's encoding.
    Size size;
    int stride;
  };
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }

  /// Asks for the boxes from several threads. Throws InputError, naming one that is no box.
  [[nodiscard]] Verdicts test(uint32_t count,
                              const std::function<PlacedBox(uint32_t)>& box_at) const;

 private:
  void expose_levels();

  Recipe recipe_;
  View view_;
  CpuPyramid pyramid_;
  std::vector<std::vector<float>> decoded_;  ///< Where texels are not the values' own bits.
  std::vector<Level> levels_;
};

}  // namespace cull
