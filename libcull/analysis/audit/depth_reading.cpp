#include "libcull/analysis/audit/depth_reading.h"

#include <bit>

#include "raster/viewport.h"

namespace cull::audits {
namespace {

TextureArea checked_viewport(const Capture& capture) {
  if (!std::has_single_bit(capture.samples.size()) || capture.samples.size() > 16) {
    throw InputError("there are {} images of depth, but a pixel has 1, 2, 4, 8 or 16 samples",
                     capture.samples.size());
  }
  const DepthImage& first = capture.samples.front();
  for (const DepthImage& image : capture.samples) {
    if (image.width == first.width && image.height == first.height) continue;
    throw InputError("the first file of depth.file is {}x{}, but file {} is {}x{}", first.width,
                     first.height, &image - &first + 1, image.width, image.height);
  }
  const TextureArea area = capture.viewport();
  if (std::min(area.width, area.height) < 1 || std::min(area.x, area.y) < 0 ||
      area.x + area.width > first.width || area.y + area.height > first.height) {
    throw InputError("the viewport of {}x{} at {},{} is empty or leaves the depth's {}x{}",
                     area.width, area.height, area.x, area.y, first.width, first.height);
  }
  kViewportSideLimit.check(std::max(area.width, area.height));
  return area;
}

}  // namespace

DepthReading::DepthReading(const Capture& capture, const Conventions& conventions, double tolerance)
    : images_(capture.samples),
      viewport_(checked_viewport(capture)),
      camera_(conventions, {viewport_.width, viewport_.height}),
      meaning_(conventions.depth),
      starts_at_bottom_(conventions.starts_at_bottom),
      tolerance_(tolerance),
      positions_(capture.sample_positions) {
  if (positions_.empty()) {
    for (const raster::SamplePosition& at : raster::sample_positions(samples())) {
      positions_.emplace_back(at.x / 16.0, (starts_at_bottom_ ? 16 - at.y : at.y) / 16.0);
    }
  }
  for (const Eigen::Vector2d& position : positions_) {
    if (positions_.size() != images_.size() || position.minCoeff() < 0 || position.maxCoeff() > 1) {
      throw InputError("each sample needs one position, from 0 to 1 within its pixel");
    }
  }
}

void DepthReading::check_values() const {
  const bool is_linear = meaning_.encoding == DepthEncoding::linear;
  const float at_near_plane = meaning_.encoding == DepthEncoding::reverse ? 1 : 0;
  bool hides_all = !is_linear;
  for (int sample = 0; sample < samples(); ++sample) {
    for (int y = 0; y < viewport_.height; ++y) {
      for (int x = 0; x < viewport_.width; ++x) {
        const float stored = value(x, y, sample);
        hides_all &= stored == at_near_plane;
        if (is_linear ? stored * meaning_.scale >= 0 : stored >= 0 && stored <= 1) continue;
        const char* advice = "depth lies from 0 to 1; is its encoding \"linear\"?";
        if (is_linear) advice = "depth is a distance; for view-space Z, set scale = -1";
        if (std::isnan(stored)) advice = "depth must be a number; is its format another?";
        throw InputError("depth.file holds {} at pixel {},{}, but {} {}", stored, x, y,
                         name_of(meaning_.encoding), advice);
      }
    }
  }
  if (hides_all) {
    throw InputError(
        "depth.file holds only {}, the near plane of {} depth, so nothing could show; check its "
        "texture, channel and event",
        at_near_plane, name_of(meaning_.encoding));
  }
}

}  // namespace cull::audits
