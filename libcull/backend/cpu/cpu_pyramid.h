#pragma once

#include <vector>

#include "libcull/backend/item_set.h"
#include "libcull/backend/packed_bounds.h"
#include "libcull/kernels/cpu_kernels.h"
#include "raster/target.h"

namespace cull {

/// A pyramid in host memory.
class CpuPyramid {
 public:
  /// The depth may serve as level 0, so it must stay as it is while the pyramid is in use.
  void build(const raster::Target& depth, const kernels::PyramidParams& params,
             InstructionSet set = best_instruction_set()) {
    build(depth.depths(), params, set);
  }
  /// The same from reverse depths that are laid out as the params say.
  void build(const float* depths, const kernels::PyramidParams& params,
             InstructionSet set = best_instruction_set());

  [[nodiscard]] const kernels::PyramidParams& params() const { return params_; }
  [[nodiscard]] const kernels::PyramidView& view() const { return view_; }
  [[nodiscard]] const int32_t* row(int level, int y) const {
    return (level == 0 ? view_.base : view_.texels) + view_.offsets[level] +
           int64_t{y} * view_.strides[level];
  }
  /// For texels that are made elsewhere. The level must not be the depth itself.
  [[nodiscard]] int32_t* own_row(int level, int y) {
    return texels_.data() + view_.offsets[level] + int64_t{y} * view_.strides[level];
  }
  [[nodiscard]] int32_t nearness(int level, int x, int y) const { return row(level, y)[x]; }
  /// In the pyramid's encoding.
  [[nodiscard]] float value(int level, int x, int y) const {
    return kernels::decode_nearness(params_.encoding, nearness(level, x, y));
  }

 private:
  kernels::PyramidParams params_{};
  kernels::PyramidView view_{};
  AlignedVector<int32_t> texels_;
};

/// The words that a pyramid's levels take in its storage.
size_t storage_words(const kernels::PyramidParams& params);

}  // namespace cull
