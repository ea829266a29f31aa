#pragma once

#include <bit>

#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/methods/shader/shader_runner.h"

namespace cull {

/// A pyramid as an engine would hold it: of the whole texture that the viewport lies in, with its
/// rows in the stated order, in a mip chain. Texels are addressed as they are stored.
class ShaderPyramid {
 public:
  ShaderPyramid() = default;
  ShaderPyramid(const ShaderPyramid&) = delete;
  ShaderPyramid& operator=(const ShaderPyramid&) = delete;

  /// With our own reduction.
  void build(const Recipe& recipe, const raster::Target& depth, const View& view,
             int64_t frame = 0);
  /// Makes the levels again with the recipe's shader.
  void reduce_with(ShaderRunner& runner, const Recipe& recipe, const View& view);
  /// Whether it was marked, and has not changed, since it was built from just these.
  [[nodiscard]] bool is_reduced_from(const Recipe& recipe, const raster::Target& depth,
                                     const View& view, int64_t frame) const;
  void mark_reduced() { is_reduced_ = true; }
  /// Sets each texel to `value(level, x, y)`, in the pyramid's encoding.
  template <class Value>
  void paint(const Value& value) {
    for (int level = 0; level < level_count(); ++level) {
      paint_level(level, [&](int x, int y) { return value(level, x, y); });
    }
  }
  /// The values that hide everything and nothing.
  [[nodiscard]] float wall() const;
  [[nodiscard]] float sky() const;

  [[nodiscard]] const CpuPyramid& host() const { return host_; }
  [[nodiscard]] int level_count() const { return host_.params().level_count; }
  [[nodiscard]] Size size(int level) const;
  /// The pixels that it was made from.
  [[nodiscard]] Size extent() const { return {depth_.viewport().width, depth_.viewport().height}; }
  /// The part of the viewport that some texels stand for, both ends included.
  [[nodiscard]] Eigen::AlignedBox2d pixels_under(int level,
                                                 const Eigen::AlignedBox2i& texels) const;
  /// The texels of a level that are nearer than in `exact` by more than a 16-bit format rounds.
  [[nodiscard]] std::vector<Eigen::Vector2i> texels_nearer_than(const ShaderPyramid& exact,
                                                                int level) const;
  /// Whether, on every level, no texel is nearer than a pixel whose centre it covers.
  [[nodiscard]] bool keeps_every_centre(const Recipe& recipe, const View& view) const;
  [[nodiscard]] bool is_upside_down() const { return is_upside_down_; }

  /// Where sizes are rounded up, it is padded to a power of two by repeating the last texel.
  shaders::Texture& texture(shaders::Gpu& gpu);
  [[nodiscard]] Eigen::Vector2d uv_scale(Size viewport) const;

 private:
  template <class Value>
  void paint_level(int level, const Value& value) {
    const auto [width, height] = size(level);
    const int32_t flip = nearness_flip();
    parallel_for(height, 64, [&, width = width](int64_t y) {
      int32_t* row = own_row(level, static_cast<int>(y));
      for (int x = 0; x < width; ++x) {
        const float texel = value(x, static_cast<int>(y));
        row[x] = std::bit_cast<int32_t>(texel > 0 ? texel : 0.0F) ^ flip;
      }
    });
    is_sent_ = is_reduced_ = false;
  }

  [[nodiscard]] kernels::PyramidParams params_for(const Recipe& recipe, const View& view,
                                                  int64_t frame) const;
  /// One level: the depth, a value a pixel, in the pyramid's encoding.
  [[nodiscard]] CpuPyramid encoded_depth(const Recipe& recipe, const View& view) const;
  [[nodiscard]] size_t stored_row(int y, int sample) const;
  int32_t* own_row(int level, int y);
  [[nodiscard]] int32_t nearness_flip() const;
  [[nodiscard]] Size texture_size() const;

  raster::Target depth_;
  CpuPyramid host_;
  Size viewport_;
  bool is_upside_down_ = false;
  bool is_padded_ = false;
  shaders::Texture texture_;
  bool is_sent_ = false;
  bool is_reduced_ = false;
  std::vector<shaders::Texture> steps_;  ///< The depth and each level, for a shader that reduces.
};

}  // namespace cull
