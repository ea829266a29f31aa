#include "libcull/methods/shader/shader_rig.h"

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

using BoundMatrix = Eigen::Matrix<float, 3, 4>;

ShaderBound shader_bound(const BoundWords& words, bool is_sphere) {
  const Eigen::Map<const BoundMatrix> given(words.data());
  Eigen::Matrix3f axes = given.rightCols<3>();
  ShaderBound bound{{words[0], words[1], words[2]}, axes(0, 0)};
  if (is_sphere) {
    axes = bound.radius * Eigen::Matrix3f::Identity();
  } else {
    const Eigen::Matrix3f products = axes.transpose() * axes;
    bound.radius = std::sqrt(products.cwiseAbs().sum());
  }
  for (int axis = 0; axis < 3; ++axis)
    bound.half_axes[axis] = {axes(0, axis), axes(1, axis), axes(2, axis)};
  return bound;
}

}  // namespace

void ShaderRig::reduce(ShaderPyramid& pyramid, const raster::Target& depth, const View& view,
                       int64_t frame) {
  if (pyramid.is_reduced_from(recipe_, depth, view, frame)) return;
  pyramid.build(recipe_, depth, view, frame);
  if (recipe_.shader->replaces(ShaderPhase::reduce)) pyramid.reduce_with(runner_, recipe_, view);
  pyramid.mark_reduced();
}

ItemSet ShaderRig::drawn_by(ShaderPhase phase, const ShaderTest& test, const ItemSet& wanted) {
  if (!recipe_.shader->replaces(phase)) {
    const CpuPyramid& pyramid = test.pyramid.host();
    return run_test({occlusion_params(recipe_, test.view, test.lookup_view, pyramid.params()),
                     &pyramid, test.bounds, wanted})
        .verdicts.drawn;
  }
  bounds_.resize(test.bounds.count());
  parallel_for(test.bounds.count(), 4096, [&](int64_t item) {
    bounds_[item] =
        shader_bound(test.bounds.bound(item), recipe_.bounds.shape >= BoundShape::sphere);
  });
  return wanted & runner_.run_phase({.phase = phase,
                                     .camera = shader_camera(recipe_, test.view, test.lookup_view),
                                     .bounds = bounds_,
                                     .wanted = &wanted,
                                     .uv_scale = test.pyramid.uv_scale(test.lookup_view.size)},
                                    test.pyramid.texture(*shaders().gpu));
}

ShaderPyramid& ShaderRig::empty_pyramid() {
  if (!empty_) {
    const View view{.size = {1, 1}, .texture_size = {1, 1}};
    empty_.emplace().build(recipe_, flat_depth(view, view.far), view);
  }
  return *empty_;
}

ItemSet ShaderRig::drawn_at_rest(const ShaderTest& test) {
  const ItemSet all = ItemSet::all(test.bounds.count());
  ItemSet drawn;
  forget();
  for (int frame = has_history() ? 0 : 1; frame < 2; ++frame) {
    drawn = ItemSet(test.bounds.count());
    if (recipe_.shader->replaces(ShaderPhase::early)) {
      ShaderPyramid& old = uses_old_depth(recipe_) ? test.pyramid : empty_pyramid();
      drawn = drawn_by(ShaderPhase::early, {test.view, test.lookup_view, old, test.bounds}, all);
    }
    drawn |= drawn_by(ShaderPhase::test, test, all);
  }
  return drawn;
}

BoundWords probe_bound(const Recipe& recipe, const View& view, const Eigen::Vector3d& centre,
                       const Eigen::Vector2d& half_sizes) {
  BoundWords words{};
  Eigen::Map<BoundMatrix> bound(words.data());
  bound.col(0) = (view.axes * centre).cast<float>();
  if (recipe.bounds.shape >= BoundShape::sphere) {
    bound(0, 1) = static_cast<float>(half_sizes.x());
  } else {
    bound.middleCols<2>(1) = (view.axes.leftCols<2>() * half_sizes.asDiagonal()).cast<float>();
  }
  return words;
}

double reverse_depth_of(const View& view, double distance) {
  const auto [scale, offset] = depth_mapping(view);
  return std::max(view.orthographic ? scale * distance + offset : scale / distance + offset, 0.0);
}

Recipe with_exact_reduction(Recipe recipe) {
  auto& pyramid = recipe.pyramid;
  pyramid.reduction = kernels::kReduceFarthest;
  if (pyramid.cover == kernels::kCoverTap) pyramid.cover = kernels::kCoverExact;
  if (pyramid.odd_edge == OddEdge::drop) pyramid.odd_edge = OddEdge::fold;
  return recipe;
}

raster::Target flat_depth(const View& view, double distance) {
  raster::Target image;
  image.resize(viewport_of(view), raster::Ids::none);
  std::fill_n(image.depths(), image.plane_size() * view.samples,
              static_cast<float>(reverse_depth_of(view, distance)));
  return image;
}

}  // namespace cull
