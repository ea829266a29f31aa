#include "libcull/backend/cpu/coarse_depth.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

namespace cull {

void CoarseDepth::clear(const raster::Viewport& viewport) {
  farthest_.setZero(divide_rounding_up(viewport.width, kSide),
                    divide_rounding_up(viewport.height, kSide));
  marked_.assign(farthest_.cols(), {std::numeric_limits<int>::max(), 0});
}

void CoarseDepth::mark(const ScreenBox& box) {
  for (int row = box.top / kSide; row <= box.bottom / kSide; ++row) {
    marked_[row] = {std::min(marked_[row].first, box.left / kSide),
                    std::max(marked_[row].end, box.right / kSide + 1)};
  }
}

void CoarseDepth::refresh(const raster::Target& image) {
  using Square = Eigen::Map<const Eigen::ArrayXXf, 0, Eigen::OuterStride<>>;
  using WholeSquare = Eigen::Map<const Eigen::Array<float, kSide, kSide>, 0, Eigen::OuterStride<>>;
  const raster::Viewport& viewport = image.viewport();
  const Eigen::OuterStride<> stride(image.stride());
  parallel_for(farthest_.cols(), 4, [&](int64_t row) {
    const auto [first, end] = std::exchange(marked_[row], {std::numeric_limits<int>::max(), 0});
    const int top = static_cast<int>(row) * kSide;
    const int height = std::min(kSide, viewport.height - top);
    for (int column = first; column < end; ++column) {
      const int width = std::min(kSide, viewport.width - column * kSide);
      float farthest = 1;
      for (int sample = 0; sample < viewport.samples; ++sample) {
        const float* depths = image.depths() + image.index(column * kSide, top, sample);
        farthest = std::min(farthest, width == kSide && height == kSide
                                          ? WholeSquare(depths, stride).minCoeff()
                                          : Square(depths, width, height, stride).minCoeff());
      }
      farthest_(column, row) = farthest;
    }
  });
}

bool CoarseDepth::hides(const ScreenBox& box, const View& view) const {
  constexpr double kDecalShare = 2e-5;  // Over twice kDecalUlps.
  const int left = box.left / kSide;
  const int columns = box.right / kSide - left + 1;
  for (int row = box.top / kSide; row <= box.bottom / kSide; ++row) {
    const float depth = farthest_.col(row).segment(left, columns).minCoeff();
    if (distance_of(view, depth * (1 - kDecalShare)) >= box.nearest) return false;
  }
  return true;
}

}  // namespace cull
