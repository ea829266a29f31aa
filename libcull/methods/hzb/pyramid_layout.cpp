#include <algorithm>
#include <bit>

#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/scene/view_geometry.h"
#include "raster/target.h"

namespace cull {
namespace {

/// Makes each texel from `2^shift` of the source, by the recipe's rule for what is left over.
kernels::ReduceAxis shrinking_axis(int source_size, int shift, OddEdge odd_edge) {
  const int size = odd_edge == OddEdge::round_up ? divide_rounding_up(source_size, 1 << shift)
                                                 : std::max(source_size >> shift, 1);
  return {.source_size = source_size,
          .size = size,
          .numerator = 1 << shift,
          .denominator = 1,
          .cover = kernels::kCoverExact,
          .folds = odd_edge == OddEdge::fold || odd_edge == OddEdge::three_wide ? 1 : 0};
}

kernels::ReduceAxis mip_axis(const Recipe& recipe, int source_size) {
  kernels::ReduceAxis axis = shrinking_axis(source_size, 1, recipe.pyramid.odd_edge);
  axis.overlap = recipe.pyramid.odd_edge == OddEdge::three_wide ? 1 : 0;
  return axis;
}

kernels::ReduceAxis base_axis(const Recipe& recipe, int pixels, int fixed_size, int point_offset) {
  const auto& pyramid = recipe.pyramid;
  kernels::ReduceAxis axis =
      shrinking_axis(round_up(pixels, pyramid.pad), pyramid.shift, pyramid.odd_edge);
  if (pyramid.base != BaseSize::native) {
    const int stretched = pyramid.base == BaseSize::fixed
                              ? std::min(pixels, fixed_size)
                              : static_cast<int>(std::bit_floor(static_cast<unsigned>(pixels)));
    axis.size = axis.denominator = std::max(stretched >> pyramid.shift, 1);
    axis.numerator = pixels;
  }
  axis.source_size = pixels;
  axis.cover = pyramid.cover;
  axis.point_offset = point_offset;
  return axis;
}

bool copies_source(const kernels::ReduceAxis& axis) {
  return axis.size == axis.source_size && axis.numerator == axis.denominator &&
         axis.cover != kernels::kCoverTap;
}

}  // namespace

kernels::PyramidParams pyramid_params(const Recipe& recipe, const View& view, int64_t frame) {
  const auto& pyramid = recipe.pyramid;
  const int stride = raster::Target::stride_for(view.size.width);
  kernels::PyramidParams params{.optics = optics_of(view),
                                .encoding = recipe.depth.encoding,
                                .storage = pyramid.storage,
                                .rounding = pyramid.rounding,
                                .reduction = pyramid.reduction,
                                .depth_stride = stride,
                                .depth_plane_size = stride * view.size.height,
                                .depth_samples = pyramid.first_sample_only ? 1 : view.samples,
                                .sample_reach = view.samples > 1 ? 0.5F : 0.0F};
  // The 8x MSAA pattern is as even a spread of eight points as any.
  const raster::SamplePosition point =
      pyramid.jitter ? raster::sample_positions(8)[frame % 8] : raster::sample_positions(1)[0];
  kernels::Level level{base_axis(recipe, view.size.width, pyramid.width, point.x),
                       base_axis(recipe, view.size.height, pyramid.height, point.y)};
  const bool base_is_depth = copies_source(level.x) && copies_source(level.y) &&
                             params.encoding == kernels::kEncodingReverse &&
                             params.storage == kernels::kStorageF32 && params.depth_samples == 1;
  params.base_is_depth = base_is_depth ? 1 : 0;

  for (int offset = 0;; level = {mip_axis(recipe, level.x.size), mip_axis(recipe, level.y.size)}) {
    const bool is_depth = base_is_depth && params.level_count == 0;
    level.offset = offset;
    level.stride = is_depth ? stride : round_up(level.x.size, kMostLanes);
    if (!is_depth) offset += level.stride * level.y.size;
    params.levels[params.level_count++] = level;
    if (level.x.size == 1 && level.y.size == 1) return params;
  }
}

uint64_t pyramid_bytes(const kernels::PyramidParams& params) {
  uint64_t texels = 0;
  for (int i = 0; i < params.level_count; ++i) {
    texels += uint64_t{1} * params.levels[i].x.size * params.levels[i].y.size;
  }
  return texels * (params.storage == kernels::kStorageF32 ? 4 : 2);
}

}  // namespace cull
