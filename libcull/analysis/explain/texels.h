// Where a pyramid's texels lie on screen, and what their values stand for.
#pragma once

#include <algorithm>

#include "libcull/kernels/cpu_kernels.h"
#include "libcull/scene/view.h"

namespace cull {

/// Pixels or texels along one axis, both ends included.
struct IndexRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] int size() const { return last - first + 1; }
  [[nodiscard]] bool contains(int index) const { return first <= index && index <= last; }
  /// Its size is 0 or less if they do not meet.
  [[nodiscard]] IndexRange shared_with(IndexRange other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
};

/// `&kernels::Level::x` or `&kernels::Level::y`.
using LevelAxis = kernels::ReduceAxis kernels::Level::*;

/// The texels of the level below, or the pixels, that a texel is made from.
IndexRange sources_of(const kernels::ReduceAxis& axis, int texel);

/// The pixels that a texel stands for, even if level 0 samples only some of them.
IndexRange pixels_behind(const kernels::PyramidParams& pyramid, LevelAxis axis, int level,
                         int texel);

/// The same without those that the texel before has too, so that a level tiles the screen.
/// It is empty for padding.
IndexRange tile_of(const kernels::PyramidParams& pyramid, LevelAxis axis, int level, int texel);

/// The distance that a value of a pyramid stands for; infinite for the sky.
double distance_of_value(int encoding, const View& view, float value);

/// Whether the test's comparison puts an item behind a texel. Both are nearnesses.
bool is_hidden_by(int tie, int32_t item, int32_t texel);

/// Whether a test against a pyramid got as far as choosing a level for the item.
inline bool was_tested(const kernels::Trace& trace) {
  return trace.verdict == kernels::kVerdictOccluded ||
         (trace.verdict == kernels::kVerdictDrawn && trace.skip == kernels::kSkipNone);
}

}  // namespace cull
