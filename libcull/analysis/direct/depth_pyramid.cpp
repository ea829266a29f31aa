#include "libcull/analysis/direct/depth_pyramid.h"

#include <bit>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/scene/input_limits.h"

namespace cull {
namespace {

/// Texels are compared as integers, so a NaN would hide everything behind it.
void check_reverse_depth(const BorrowedDepth& depth, const View& view) {
  const int64_t last =
      (view.samples - 1) * depth.plane_stride + view.size.height * depth.row_stride;
  Limit{std::numeric_limits<int32_t>::max(), "floats from the depth's first to its last"}.check(
      last);
  const auto is_wrong = [](float value) -> int {
    return std::bit_cast<uint32_t>(value) > std::bit_cast<uint32_t>(1.0F);
  };
  parallel_for(int64_t{view.samples} * view.size.height, 64, [&](int64_t index) {
    const int64_t y = index % view.size.height;
    const float* row =
        depth.depths + index / view.size.height * depth.plane_stride + y * depth.row_stride;
    int wrong = 0;
#pragma omp simd reduction(| : wrong)
    for (int x = 0; x < view.size.width; ++x) wrong |= is_wrong(row[x]);
    if (wrong == 0) return;
    const float* first = std::find_if(row, row + view.size.width, is_wrong);
    throw InputError(
        "the depth at pixel {},{} is {}, but must be reverse depth: from 1 at the near plane to 0 "
        "for the sky",
        first - row, y, *first);
  });
}

void check_placed_box(const PlacedBox& placed, int64_t index) {
  if (!is_within_reach(placed.box.min()) || !is_within_reach(placed.box.max()) ||
      !is_within_reach(placed.transform.matrix())) {
    throw InputError("a number of box {} {}", index, kOutOfReach);
  }
  if (placed.box.isEmpty()) throw InputError("the minimum of box {} is above its maximum", index);
}

}  // namespace

DepthPyramid::DepthPyramid(Recipe recipe, View view, const BorrowedDepth& depth)
    : recipe_(std::move(recipe)), view_(std::move(view)) {
  if (recipe_.method != Method::hzb || recipe_.shader) {
    throw InputError("the recipe {} has no built-in pyramid and test", recipe_.name);
  }
  check_reverse_depth(depth, view_);
  kernels::PyramidParams params = pyramid_params(recipe_, view_);
  params.depth_stride = depth.row_stride;
  params.depth_plane_size = depth.plane_stride;
  if (params.base_is_depth != 0) params.levels[0].stride = depth.row_stride;
  pyramid_.build(depth.depths, params);
  expose_levels();
}

void DepthPyramid::expose_levels() {
  const kernels::PyramidParams& params = pyramid_.params();
  for (int index = 0; index < params.level_count; ++index) {
    const kernels::Level& level = params.levels[index];
    const Size size{level.x.size, level.y.size};
    if (params.encoding == kernels::kEncodingReverse) {
      levels_.push_back(
          {reinterpret_cast<const float*>(pyramid_.row(index, 0)), size, level.stride});
      continue;
    }
    std::vector<float>& values = decoded_.emplace_back(size_t{1} * size.width * size.height);
    parallel_for(size.height, 64, [&](int64_t y) {
      for (int x = 0; x < size.width; ++x) values[y * size.width + x] = pyramid_.value(index, x, y);
    });
    levels_.push_back({values.data(), size, size.width});
  }
}

Verdicts DepthPyramid::test(uint32_t count,
                            const std::function<PlacedBox(uint32_t)>& box_at) const {
  kItemLimit.check(count);
  PackedBounds bounds(count);
  parallel_for(count, 1024, [&](int64_t index) {
    const PlacedBox placed = box_at(index);
    check_placed_box(placed, index);
    const Eigen::Vector3d origin = placed.transform.translation();
    bounds.set(index,
               shaped_bound(recipe_, placed.box, placed.box.sizes().norm() / 2,
                            placed.transform.linear(), origin - view_.eye),
               kernels::kFlagPresent);
  });
  return run_test({occlusion_params(recipe_, view_, view_, pyramid_.params()), &pyramid_, bounds,
                   ItemSet::all(count)})
      .verdicts;
}

}  // namespace cull
