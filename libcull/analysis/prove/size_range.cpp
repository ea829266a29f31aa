#include "libcull/analysis/prove/size_range.h"

#include "libcull/scene/error.h"
#include "libcull/scene/timeline.h"

namespace cull {

void check_size_range(const SizeRange& sizes, int samples) {
  const auto& [first, last] = sizes;
  // A timeline refuses the same sizes and sample counts as `run`.
  for (const Size& size : {first, last}) {
    const Timeline checked({}, {{"", {{.lens = {.near = 1}}}}}, {.size = size, .samples = samples});
  }
  if (first.width > last.width || first.height > last.height) {
    throw InputError("the sizes {}x{}..{}x{} must not fall in width or in height", first.width,
                     first.height, last.width, last.height);
  }
  // About ten minutes of one core.
  constexpr int64_t kMostIntervals = 5'000'000'000;
  const int64_t intervals =
      sizes.count() * (last.width * last.width + last.height * last.height) / 2;
  if (intervals > kMostIntervals) {
    throw InputError("{} sizes of up to {}x{} are too many to check at once; narrow the range",
                     sizes.count(), last.width, last.height);
  }
}

}  // namespace cull
