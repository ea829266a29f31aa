#include "libcull/backend/vulkan/device_pyramid.h"

#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {

std::array<uint32_t, 2> tiles_of(const kernels::Level& level, int side) {
  return {static_cast<uint32_t>(divide_rounding_up(level.x.size, side)),
          static_cast<uint32_t>(divide_rounding_up(level.y.size, side))};
}

}  // namespace

void DevicePyramid::build(CommandStream& stream, const Slice& depth,
                          const kernels::PyramidParams& params, Build build) {
  const size_t bytes = storage_words(params) * sizeof(int32_t);
  stream.check_slice(bytes, "the pyramid");
  if (!texels_ || texels_.bytes != bytes) texels_ = stream.allocate(bytes);
  params_ = params;
  staged_params_ = stream.stage_copy(&params);
  base_ = params.base_is_depth != 0 ? depth : texels_;
  for (int level = params.base_is_depth; level < params.level_count;) {
    const bool halves = level > 0 && build == Build::one_dispatch && only_halves();
    level = halves ? halve(stream, level) : reduce(stream, depth, level, build);
  }
}

bool DevicePyramid::only_halves() const {
  const kernels::ReduceAxis& axis = params_.levels[1].x;
  return params_.reduction != kernels::kReduceAverage && axis.folds == 0 && axis.overlap == 0;
}

int DevicePyramid::reduce(CommandStream& stream, const Slice& depth, int first, Build build) {
  const int levels = first == 0 || build == Build::level_a_pass ? 1
                     : build == Build::one_dispatch             ? 6
                                                                : 4;
  const int last = std::min(first + levels, params_.level_count) - 1;
  const bool finishes = first > 0 && build == Build::one_dispatch;
  // A workgroup starts from 32x32 texels of its first level. One of level 0 can cover thousands of
  // samples, so there an invocation makes only one.
  const int tile = first == 0 ? kernels::kReduceGroupSide : 32 >> (last - first);
  const kernels::ReduceConstants step{first, last, tile, finishes ? 1 : 0};
  stream.dispatch(
      {.spirv = spirv_of(Shader::reduce),
       .specialization = {first == 0 ? 1 : 0, params_.reduction, params_.levels[last].x.folds},
       .push_constants = pushed(step),
       .buffers = {staged_params_, depth, texels_, stream.stage_zeros(sizeof(uint32_t))},
       .groups = tiles_of(params_.levels[last], step.tile)});
  return finishes ? params_.level_count : last + 1;
}

int DevicePyramid::halve(CommandStream& stream, int first) {
  const kernels::Level& source = params_.levels[first - 1];
  const std::array<uint32_t, 2> tiles = tiles_of(params_.levels[first], 32);
  const bool finishes = first + 6 < params_.level_count && std::ranges::max(tiles) <= 64;
  const kernels::HalveConstants constants{first - 1,       source.x.size, source.y.size,
                                          source.offset,   source.stride, params_.level_count,
                                          finishes ? 1 : 0};
  stream.dispatch({.spirv = spirv_of(Shader::halve),
                   .specialization = {params_.reduction},
                   .push_constants = pushed(constants),
                   .buffers = {staged_params_, first == 1 ? base_ : texels_, texels_,
                               stream.stage_zeros(sizeof(uint32_t))},
                   .groups = tiles});
  return first + (finishes ? 12 : 6);
}

std::vector<int32_t> DevicePyramid::read_level(CommandStream& stream, int index) const {
  const kernels::Level& level = params_.levels[index];
  const auto padded = stream.download(
      (index == 0 ? base_ : texels_)
          .part(sizeof(int32_t) * level.offset, sizeof(int32_t) * level.stride * level.y.size));
  const std::span<const uint32_t> words = padded();
  std::vector<int32_t> texels;
  for (auto row = words.begin(); row != words.end(); row += level.stride) {
    texels.insert(texels.end(), row, row + level.x.size);
  }
  return texels;
}

}  // namespace cull::vulkan
