#include "raster/viewport.h"

#include <bit>
#include <stdexcept>

namespace cull::raster {

std::span<const SamplePosition> sample_positions(int samples) {
  // The pattern for n samples starts at index n - 1.
  // clang-format off
  static constexpr SamplePosition kPatterns[] = {
      {8, 8},
      {12, 12}, {4, 4},
      {6, 2}, {14, 6}, {2, 10}, {10, 14},
      {9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1},
      {9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
      {6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0}};
  // clang-format on
  if (samples > 16 || !std::has_single_bit(static_cast<unsigned>(samples)) || samples < 1) {
    throw std::invalid_argument("a pixel has 1, 2, 4, 8 or 16 samples");
  }
  return std::span(kPatterns).subspan(samples - 1, samples);
}

kernels::SampleGrid sample_grid(const Viewport& viewport, int sample) {
  using kernels::kSubpixels;
  const SamplePosition position = sample_positions(viewport.samples)[sample];
  const auto width = static_cast<float>(viewport.width);
  const auto height = static_cast<float>(viewport.height);
  return {.width = viewport.width,
          .height = viewport.height,
          .centre_x = viewport.width * kSubpixels / 2 - position.x * kSubpixels / 16,
          .centre_y = viewport.height * kSubpixels / 2 - position.y * kSubpixels / 16,
          .half_width = width * kSubpixels / 2,
          .half_height = height * kSubpixels / 2,
          .guard_x = 2 * kernels::kGuardBand / width,
          .guard_y = 2 * kernels::kGuardBand / height,
          .side_x = 1 + 2 / width,
          .side_y = 1 + 2 / height};
}

}  // namespace cull::raster
