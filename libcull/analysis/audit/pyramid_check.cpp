#include "libcull/analysis/audit/pyramid_check.h"

#include <algorithm>

#include "libcull/scene/parallel_jobs.h"

namespace cull::audits {
namespace {

/// A linear pyramid may hold any large number for the sky. This is the largest half.
constexpr double kLinearSky = 65504;

class PyramidCheck {
 public:
  PyramidCheck(const Capture& capture, const DepthReading& depth, std::optional<int> first_shift,
               double tolerance)
      : pyramid_(&capture.pyramid),
        depth_(&depth),
        first_shift_(first_shift),
        // A copy of a value is exact, but a change of encoding is not.
        margin_(capture.pyramid.meaning == capture.conventions.depth ? 1 : 1 - tolerance),
        covered_(capture.viewport()),
        size_(depth.camera().size()) {
    if (pyramid_->covers_texture) {
      covered_ = {0, 0, capture.samples.front().width, capture.samples.front().height};
    }
    distances_.reserve(size_t{1} * size_.width * size_.height);
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        distances_.push_back(static_cast<float>(depth.distance(x, y, farthest_sample(x, y))));
      }
    }
  }

  [[nodiscard]] std::vector<NearTexel> near_texels(int level) const {
    const DepthImage& image = pyramid_->levels[level];
    const std::vector<int32_t> farthest = farthest_pixels(level);
    std::vector<NearTexel> found;
    for (size_t texel = 0; texel < farthest.size(); ++texel) {
      if (farthest[texel] < 0) continue;
      const int x = farthest[texel] % size_.width;
      const int y = farthest[texel] / size_.width;
      const int sample = farthest_sample(x, y);
      const float value = image.values[texel];
      const double distance =
          depth_->camera().distance(pyramid_->meaning, value, depth_->position(x, y, sample));
      // The depth may have been rounded after the pyramid was made from it.
      const double least = margin_ * depth_->shifted(x, y, sample, -0.5);
      const bool is_sky = pyramid_->meaning.encoding == DepthEncoding::linear &&
                          std::abs(value) >= kLinearSky && std::isinf(distances_[farthest[texel]]);
      if (!std::isnan(value) && (distance >= least || is_sky)) continue;
      found.push_back({level, static_cast<int>(texel % image.width),
                       static_cast<int>(texel / image.width), value, distance, x, y,
                       depth_->distance(x, y, sample)});
    }
    return found;
  }

 private:
  [[nodiscard]] int farthest_sample(int x, int y) const {
    int farthest = 0;
    for (int sample = 1; sample < depth_->samples(); ++sample) {
      if (depth_->distance(x, y, sample) > depth_->distance(x, y, farthest)) farthest = sample;
    }
    return farthest;
  }

  [[nodiscard]] int texel_over(int pixel, int pixels, int texels, int level) const {
    if (first_shift_) return std::min(pixel >> (*first_shift_ + level), texels - 1);
    return static_cast<int>(int64_t{2 * pixel + 1} * texels / (int64_t{2} * pixels));
  }

  void check_size(int level) const {
    const DepthImage& image = pyramid_->levels[level];
    const int shift = first_shift_.value_or(0) + level;
    const Size least{std::max(covered_.width >> shift, 1), std::max(covered_.height >> shift, 1)};
    if (!first_shift_ || (image.width >= least.width && image.height >= least.height)) return;
    throw InputError(
        "level {} of pyramid.file is {}x{}, but {}x{} pixels shifted by {} need at least {}x{}; "
        "mend first_shift or mapping",
        level, image.width, image.height, covered_.width, covered_.height, shift, least.width,
        least.height);
  }

  /// For each texel, or -1 if it covers none.
  [[nodiscard]] std::vector<int32_t> farthest_pixels(int level) const {
    check_size(level);
    const DepthImage& image = pyramid_->levels[level];
    std::vector<int> columns(size_.width);
    for (int x = 0; x < size_.width; ++x) {
      columns[x] = texel_over(depth_->stored_x(x) - covered_.x, covered_.width, image.width, level);
    }
    std::vector<int32_t> farthest(image.values.size(), -1);
    for (int y = 0; y < size_.height; ++y) {
      const int row =
          texel_over(depth_->stored_y(y) - covered_.y, covered_.height, image.height, level);
      for (int x = 0; x < size_.width; ++x) {
        int32_t& best = farthest[size_t{1} * row * image.width + columns[x]];
        const int32_t pixel = y * size_.width + x;
        if (best < 0 || distances_[pixel] > distances_[best]) best = pixel;
      }
    }
    return farthest;
  }

  const CapturedPyramid* pyramid_;
  const DepthReading* depth_;
  std::optional<int> first_shift_;
  double margin_;
  TextureArea covered_;
  Size size_;
  std::vector<float> distances_;  ///< Of each pixel's farthest sample.
};

}  // namespace

std::vector<NearTexel> find_near_texels(const Capture& capture, const DepthReading& depth,
                                        std::optional<int> first_shift, double tolerance) {
  if (capture.pyramid.levels.empty()) return {};
  const PyramidCheck check(capture, depth, first_shift, tolerance);
  std::vector<std::vector<NearTexel>> by_level(capture.pyramid.levels.size());
  parallel_jobs(by_level.size(), [&](size_t level) {
    by_level[level] = check.near_texels(static_cast<int>(level));
  });
  std::vector<NearTexel> all;
  for (const std::vector<NearTexel>& texels : by_level)
    all.insert(all.end(), texels.begin(), texels.end());
  return all;
}

}  // namespace cull::audits
