#pragma once

#include <cstdint>

#include "libcull/scene/view.h"

namespace cull {

/// Every width and height between the two, both included.
struct SizeRange {
  Size first;
  Size last;

  [[nodiscard]] int widths() const { return last.width - first.width + 1; }
  [[nodiscard]] int64_t count() const {
    return int64_t{widths()} * (last.height - first.height + 1);
  }
  [[nodiscard]] Size at(int64_t index) const {
    return {first.width + static_cast<int>(index % widths()),
            first.height + static_cast<int>(index / widths())};
  }
};

/// Throws InputError unless every size is a viewport, and there are few enough to check.
void check_size_range(const SizeRange& sizes, int samples);

}  // namespace cull
