#include "libcull/methods/hzb/kernel_params.h"

#include <algorithm>
#include <cmath>

#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

constexpr float kNoLimit = 1e30F;

kernels::Direction direction_of(const Eigen::Vector3d& vector) {
  // Products with anything smaller could be denormal, which only some devices flush to zero.
  const auto rounded = [](double value) {
    return std::abs(value) < 1e-18 ? 0 : static_cast<float>(value);
  };
  return {rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

/// The lens that the recipe projects bounds with, mistakes included.
kernels::Optics believed_optics(const Recipe& recipe, View view) {
  const auto& projection = recipe.projection;
  if (projection.ignore_jitter) view.jitter.setZero();
  if (projection.ignore_render_scale) view.size = view.texture_size;
  kernels::Optics optics = optics_of(view);
  if (projection.assume_perspective) {
    const double half_height = view.orthographic ? view.window.sizes().y() / 2 : 1;
    const Eigen::Vector2d half = view.window.sizes() / (2 * half_height);
    view.window = {-half, half};
    const kernels::Optics centred = optics_of(view);
    optics.divides = 1;
    optics.scale_x = centred.scale_x;
    optics.scale_y = centred.scale_y;
    optics.offset_x = centred.offset_x;
    optics.offset_y = centred.offset_y;
  }
  if (projection.flip_y) {
    optics.scale_y = -optics.scale_y;
    optics.offset_y = static_cast<float>(view.size.height) - optics.offset_y;
  }
  return optics;
}

void aim_at(const Recipe& recipe, const View& view, const View& lookup_view,
            kernels::TestParams& params) {
  params.shift = direction_of(view.eye - lookup_view.eye);
  params.right = direction_of(lookup_view.axes.col(0));
  params.up = direction_of(lookup_view.axes.col(1));
  params.forward = direction_of(-lookup_view.axes.col(2));
  params.optics = believed_optics(recipe, lookup_view);
  params.eye_setback = static_cast<float>(lookup_view.eye_setback);

  // Orthographic depth is a float between 0 and 1, so its steps are a share of the whole range,
  // and its sides are offsets of any size. Perspective ones shrink to the near plane's scale.
  const Eigen::AlignedBox2d& window = lookup_view.window;
  const double widest =
      std::max(window.min().cwiseAbs().maxCoeff(), window.max().cwiseAbs().maxCoeff());
  const double span = lookup_view.orthographic ? lookup_view.far + widest : lookup_view.near;
  params.least_slack =
      static_cast<float>(std::ldexp(span + (view.eye - lookup_view.eye).lpNorm<1>(), -21));
  params.pixels_per_slack =
      std::max(std::abs(params.optics.scale_x), std::abs(params.optics.scale_y)) *
      static_cast<float>(lookup_view.orthographic ? 1 : 1 + widest);
}

kernels::LookupAxis lookup_axis(const Recipe& recipe, const View& view,
                                const kernels::ReduceAxis& base,
                                int raster::SamplePosition::* coordinate, int texture_size) {
  const auto positions = raster::sample_positions(view.samples);
  const auto [first, last] = std::ranges::minmax(positions, {}, coordinate);
  const double texels_per_pixel = 1.0 * base.denominator / base.numerator;
  const bool keeps_offscreen = recipe.bypass.offscreen;
  // The rest of a larger texture is sky.
  const bool can_reach_sky =
      recipe.projection.ignore_render_scale && texture_size > base.source_size;
  // A stretched or padded base has its own extent; otherwise UV 1 is the viewport's edge.
  const double extent = recipe.pyramid.pad > 1 ? base.size : base.source_size * texels_per_pixel;
  return {.pixels = base.source_size,
          .base_size = base.size,
          .texels_per_pixel = static_cast<float>(texels_per_pixel),
          .uv_per_texel = static_cast<float>(1 / extent),
          .first_sample = static_cast<float>(first.*coordinate) / 16,
          .last_sample = static_cast<float>(last.*coordinate) / 16,
          .padding = static_cast<float>(recipe.rect.padding / texels_per_pixel),
          .keep_below = keeps_offscreen ? 0 : -kNoLimit,
          .keep_above =
              keeps_offscreen || can_reach_sky ? static_cast<float>(base.source_size) : kNoLimit};
}

int kernel_shape(BoundShape shape) {
  if (shape == BoundShape::sphere) return kernels::kShapeSphere;
  return shape == BoundShape::rough_sphere ? kernels::kShapeRoughSphere : kernels::kShapeBox;
}

}  // namespace

kernels::Optics optics_of(const View& view) {
  const Eigen::AlignedBox2d window = jittered_window(view);
  const double scale_x = view.size.width / window.sizes().x();
  const double scale_y = -view.size.height / window.sizes().y();
  const DepthMapping depth = depth_mapping(view);
  return {.divides = view.orthographic ? 0 : 1,
          .depth_is_linear = view.orthographic ? 1 : 0,
          .near_distance = static_cast<float>(view.near),
          .depth_scale = static_cast<float>(depth.scale),
          .depth_offset = static_cast<float>(depth.offset),
          .scale_x = static_cast<float>(scale_x),
          .scale_y = static_cast<float>(scale_y),
          .offset_x = static_cast<float>(-scale_x * window.min().x()),
          .offset_y = static_cast<float>(-scale_y * window.max().y())};
}

kernels::TestParams frustum_params(const Recipe& recipe, const View& view) {
  kernels::TestParams params{.shape = kernel_shape(recipe.bounds.shape),
                             .drop_distance = static_cast<float>(recipe.drop.distance),
                             .drop_size = static_cast<float>(recipe.drop.size)};
  for (const Eigen::Vector4d& plane : frustum_planes(view)) {
    params.planes[params.plane_count++] = {direction_of(plane.head<3>()),
                                           static_cast<float>(plane.w())};
  }
  aim_at(recipe, view, view, params);
  return params;
}

kernels::TestParams occlusion_params(const Recipe& recipe, const View& view,
                                     const View& lookup_view,
                                     const kernels::PyramidParams& pyramid) {
  kernels::TestParams params = frustum_params(recipe, view);
  aim_at(recipe, view, lookup_view, params);
  params.depth_measure = recipe.bounds.depth;
  params.near_rule = recipe.projection.near_plane;
  params.square = recipe.rect.square ? 1 : 0;
  params.bias_unit = recipe.decision.bias_unit;
  params.bias = static_cast<float>(recipe.decision.bias);
  params.bypass_distance =
      recipe.bypass.distance > 0
          ? static_cast<float>(recipe.bypass.distance + lookup_view.eye_setback)
          : -kNoLimit;
  params.tests_occlusion = 1;
  const kernels::Level& base = pyramid.levels[0];
  params.lookup = {.x = lookup_axis(recipe, lookup_view, base.x, &raster::SamplePosition::x,
                                    lookup_view.texture_size.width),
                   .y = lookup_axis(recipe, lookup_view, base.y, &raster::SamplePosition::y,
                                    lookup_view.texture_size.height),
                   .level_count = pyramid.level_count,
                   .sizes_round_up = recipe.pyramid.odd_edge == OddEdge::round_up ? 1 : 0,
                   .base_shift = recipe.pyramid.shift,
                   .encoding = recipe.depth.encoding,
                   .rect = recipe.rect.kind,
                   .address = recipe.rect.address,
                   .mip_rule = recipe.mip.rule,
                   .mip_size = recipe.mip.size,
                   .mip_offset = recipe.mip.offset,
                   .mip_fit = recipe.mip.fit,
                   .footprint = recipe.footprint.kind,
                   .grid_size = recipe.footprint.grid,
                   .filtering = recipe.footprint.filter,
                   .refine_levels = recipe.footprint.refine,
                   .refine_above = static_cast<float>(recipe.footprint.refine_above),
                   .budget = recipe.footprint.budget,
                   .tie = recipe.decision.tie};
  return params;
}

}  // namespace cull
