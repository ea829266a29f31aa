#include "libcull/methods/shader/shader_pyramid.h"

#include <algorithm>

#include "libcull/kernels/same_params.h"
#include "libcull/methods/hzb/kernel_params.h"

namespace cull {
namespace {

void copy_level(const CpuPyramid& pyramid, int level, int32_t flip, shaders::Texture& texture) {
  const kernels::Level& from = pyramid.params().levels[level];
  const Size to = texture.size(level);
  float* const texels = texture.edit(level);
  parallel_for(to.height, 64, [&](int64_t y) {
    const int32_t* source = pyramid.row(level, std::min<int>(y, from.y.size - 1));
    float* row = texels + y * to.width;
#pragma omp simd
    for (int x = 0; x < from.x.size; ++x) row[x] = std::bit_cast<float>(source[x] ^ flip);
    std::fill(row + from.x.size, row + to.width, row[from.x.size - 1]);
  });
}

}  // namespace

void ShaderPyramid::build(const Recipe& recipe, const raster::Target& depth, const View& view,
                          int64_t frame) {
  is_upside_down_ = recipe.shader->replaces(ShaderPhase::test) && recipe.shader->origin_at_bottom;
  is_padded_ = recipe.pyramid.odd_edge == OddEdge::round_up;
  viewport_ = view.size;
  const kernels::PyramidParams params = params_for(recipe, view, frame);
  const kernels::Level& base = params.levels[0];
  depth_.resize({base.x.source_size, base.y.source_size, view.samples}, raster::Ids::none);
  if (extent() != viewport_) std::fill_n(depth_.depths(), depth_.plane_size() * view.samples, 0);
  parallel_for(int64_t{viewport_.height} * view.samples, 64, [&](int64_t row) {
    const auto y = static_cast<int>(row % viewport_.height);
    const auto sample = static_cast<int>(row / viewport_.height);
    std::copy_n(depth.depths() + depth.index(0, y, sample), viewport_.width,
                depth_.depths() + stored_row(y, sample));
  });
  host_.build(depth_, params);
  is_sent_ = is_reduced_ = false;
}

bool ShaderPyramid::is_reduced_from(const Recipe& recipe, const raster::Target& depth,
                                    const View& view, int64_t frame) const {
  if (!is_reduced_ || view.size != viewport_ || view.samples != depth_.viewport().samples)
    return false;
  const kernels::PyramidParams params = params_for(recipe, view, frame);
  // There is no padding, and a -0 would only cost a rebuild.
  if (!kernels::are_same_params(params, host_.params())) return false;  // NOLINT(bugprone-*)
  for (int sample = 0; sample < view.samples; ++sample) {
    for (int y = 0; y < viewport_.height; ++y) {
      const auto given =
          std::as_bytes(std::span(depth.depths() + depth.index(0, y, sample), viewport_.width));
      if (std::memcmp(given.data(), depth_.depths() + stored_row(y, sample), given.size()) != 0)
        return false;
    }
  }
  return true;
}

kernels::PyramidParams ShaderPyramid::params_for(const Recipe& recipe, const View& view,
                                                 int64_t frame) const {
  // Our own test takes the viewport alone.
  View whole = view;
  if (recipe.shader->replaces(ShaderPhase::test)) whole.size = view.texture_size;
  kernels::PyramidParams params = pyramid_params(recipe, whole, frame);
  params.optics = optics_of(view);
  if (is_upside_down_)
    params.optics.offset_y = static_cast<float>(view.size.height) - params.optics.offset_y;
  return params;
}

size_t ShaderPyramid::stored_row(int y, int sample) const {
  return depth_.index(0, is_upside_down_ ? viewport_.height - 1 - y : y, sample);
}

std::vector<Eigen::Vector2i> ShaderPyramid::texels_nearer_than(const ShaderPyramid& exact,
                                                               int level) const {
  constexpr float kLargestHalf = 65504;
  std::vector<Eigen::Vector2i> texels;
  const auto [width, height] = size(level);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (host_.nearness(level, x, y) <= exact.host_.nearness(level, x, y)) continue;
      const float wanted = std::min(exact.host_.value(level, x, y), kLargestHalf);
      const float error = std::abs(std::min(host_.value(level, x, y), kLargestHalf) - wanted);
      if (error > std::max(wanted * 0x1p-10F, 0x1p-16F)) texels.emplace_back(x, y);
    }
  }
  return texels;
}

bool ShaderPyramid::keeps_every_centre(const Recipe& recipe, const View& view) const {
  const CpuPyramid pixels = encoded_depth(recipe, view);
  const kernels::Level& base = host_.params().levels[0];
  for (int level = 0; level < level_count(); ++level) {
    const auto under = [&](const kernels::ReduceAxis& axis, int pixel, int texels) {
      const int64_t texel =
          int64_t{2 * pixel + 1} * axis.denominator / (2 * int64_t{axis.numerator});
      return std::min(static_cast<int>(texel >> level), texels - 1);
    };
    const auto [width, height] = size(level);
    std::vector<int> columns(viewport_.width);
    for (int x = 0; x < viewport_.width; ++x) columns[x] = under(base.x, x, width);
    for (int y = 0; y < viewport_.height; ++y) {
      const int32_t* texels = host_.row(level, under(base.y, y, height));
      const int32_t* row = pixels.row(0, y);
      for (int x = 0; x < viewport_.width; ++x) {
        if (texels[columns[x]] > row[x]) return false;
      }
    }
  }
  return true;
}

CpuPyramid ShaderPyramid::encoded_depth(const Recipe& recipe, const View& view) const {
  Recipe unreduced;
  unreduced.depth = recipe.depth;
  unreduced.pyramid.first_sample_only = recipe.pyramid.first_sample_only;
  View whole = view;
  whole.size = extent();
  kernels::PyramidParams params = pyramid_params(unreduced, whole);
  params.optics = host_.params().optics;
  params.level_count = 1;
  CpuPyramid encoded;
  encoded.build(depth_, params);
  return encoded;
}

void ShaderPyramid::reduce_with(ShaderRunner& runner, const Recipe& recipe, const View& view) {
  shaders::Gpu& gpu = *runner.shaders().gpu;
  steps_.resize(host_.params().level_count + 1);
  shaders::Texture* source = &steps_.back();
  gpu.shape(*source, extent(), 1);
  copy_level(encoded_depth(recipe, view), 0, nearness_flip(), *source);
  for (int level = size(0) == extent() ? 1 : 0; level < host_.params().level_count; ++level) {
    shaders::Texture& target = steps_[level];
    const auto [width, height] = size(level);
    gpu.shape(target, {width, height}, 1);
    // What the shader leaves unwritten must not be safe by luck.
    std::fill_n(target.edit(0), size_t{1} * width * height, wall());
    runner.run_phase({.phase = ShaderPhase::reduce,
                      .camera = shader_camera(recipe, view, view),
                      .target_level = level},
                     *source, &target);
    paint_level(level, [texels = target.texels(0), stride = int64_t{width}](int x, int y) {
      return texels[y * stride + x];
    });
    source = &target;
  }
}

float ShaderPyramid::wall() const {
  return nearness_flip() == 0 ? 1 : 0;
}

float ShaderPyramid::sky() const {
  return host_.params().encoding <= kernels::kEncodingStandard ? 1 - wall() : kernels::kSkyDistance;
}

int32_t ShaderPyramid::nearness_flip() const {
  return host_.params().encoding == kernels::kEncodingReverse ? 0 : -1;
}

int32_t* ShaderPyramid::own_row(int level, int y) {
  if (level > 0 || host_.params().base_is_depth == 0) return host_.own_row(level, y);
  return reinterpret_cast<int32_t*>(depth_.depths() + depth_.index(0, y));
}

Size ShaderPyramid::size(int level) const {
  const kernels::Level& sides = host_.params().levels[level];
  return {sides.x.size, sides.y.size};
}

Eigen::AlignedBox2d ShaderPyramid::pixels_under(int level,
                                                const Eigen::AlignedBox2i& texels) const {
  const kernels::Level& base = host_.params().levels[0];
  const auto span = [&](const kernels::ReduceAxis& axis, int index, int level_size, double pixels) {
    const double side = std::ldexp(1.0 * axis.numerator / axis.denominator, level);
    const int end = texels.max()[index] + 1;
    return std::pair(std::min(side * texels.min()[index], pixels),
                     end == level_size ? pixels : std::min(side * end, pixels));
  };
  const auto [left, right] = span(base.x, 0, size(level).width, viewport_.width);
  const auto [top, bottom] = span(base.y, 1, size(level).height, viewport_.height);
  if (!is_upside_down_) return {Eigen::Vector2d(left, top), Eigen::Vector2d(right, bottom)};
  return {Eigen::Vector2d(left, viewport_.height - bottom),
          Eigen::Vector2d(right, viewport_.height - top)};
}

Size ShaderPyramid::texture_size() const {
  const auto padded = [&](unsigned side) {
    return static_cast<int>(is_padded_ ? std::bit_ceil(side) : side);
  };
  return {padded(size(0).width), padded(size(0).height)};
}

shaders::Texture& ShaderPyramid::texture(shaders::Gpu& gpu) {
  if (is_sent_) return texture_;
  gpu.shape(texture_, texture_size(), host_.params().level_count);
  for (int level = 0; level < texture_.level_count(); ++level) {
    copy_level(host_, level, nearness_flip(), texture_);
  }
  is_sent_ = true;
  return texture_;
}

Eigen::Vector2d ShaderPyramid::uv_scale(Size viewport) const {
  const kernels::Level& base = host_.params().levels[0];
  return {1.0 * viewport.width * base.x.denominator / base.x.numerator / texture_size().width,
          1.0 * viewport.height * base.y.denominator / base.y.numerator / texture_size().height};
}

}  // namespace cull
