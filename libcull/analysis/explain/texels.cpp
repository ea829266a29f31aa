#include "libcull/analysis/explain/texels.h"

#include <limits>

#include "libcull/kernels/one_lane.h"
#include "libcull/scene/view_geometry.h"
// After one_lane.h.
#include "libcull/kernels/test_loops.h"

namespace cull {

IndexRange sources_of(const kernels::ReduceAxis& axis, int texel) {
  const one_lane::Span span = one_lane::source_span(axis, one_lane::splat(texel));
  return {span.first[0], span.last[0]};
}

IndexRange pixels_behind(const kernels::PyramidParams& pyramid, LevelAxis axis, int level,
                         int texel) {
  IndexRange range{texel, texel};
  for (; level >= 0; --level) {
    kernels::ReduceAxis rule = pyramid.levels[level].*axis;
    rule.cover = kernels::kCoverExact;
    range = {sources_of(rule, range.first).first, sources_of(rule, range.last).last};
  }
  return range;
}

IndexRange tile_of(const kernels::PyramidParams& pyramid, LevelAxis axis, int level, int texel) {
  IndexRange tile = pixels_behind(pyramid, axis, level, texel);
  if (texel > 0) tile.first = pixels_behind(pyramid, axis, level, texel - 1).last + 1;
  return tile;
}

double distance_of_value(int encoding, const View& view, float value) {
  if (encoding == kernels::kEncodingReverse) return distance_of(view, value);
  if (encoding == kernels::kEncodingStandard) return distance_of(view, 1.0 - value);
  return value < kernels::kSkyDistance ? value : std::numeric_limits<double>::infinity();
}

bool is_hidden_by(int tie, int32_t item, int32_t texel) {
  return one_lane::is_behind({.tie = tie}, one_lane::splat(item), one_lane::splat(texel))[0] != 0;
}

}  // namespace cull
