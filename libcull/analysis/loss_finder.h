#pragma once

#include <span>
#include <vector>

#include "libcull/backend/frame_view.h"
#include "libcull/truth/truth.h"
#include "raster/rasterizer.h"

namespace cull {

/// A culled item must rasterize this share nearer than all that is drawn to be a false cull.
/// Rays and a rasterizer settle closer ties differently.
inline constexpr double kDepthTolerance = 1e-4;

struct SamplePlace {
  uint16_t x;
  uint16_t y;
  uint8_t sample;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  auto operator<=>(const SamplePlace&) const = default;
};

/// Finds the samples where a culled item should have shown.
class LossFinder {
 public:
  explicit LossFinder(raster::Rasterizer& rasterizer) : rasterizer_(&rasterizer) {}

  /// For each suspect, ascending: where rays see it and it rasterizes clearly before all that is
  /// drawn.
  std::vector<std::vector<SamplePlace>> find(const FrameView& frame, const Truth& truth,
                                             std::span<const uint32_t> suspects,
                                             const ItemSet& drawn);

 private:
  struct Findings {
    std::vector<SamplePlace> lost;
    std::vector<SamplePlace> unresolved;  ///< Too close for the view's depth to tell.
    double farthest_unresolved = 0;
  };

  std::vector<Findings> compare(const FrameView& frame, const Truth& truth,
                                std::span<const uint32_t> suspects, const ItemSet& drawn);

  raster::Rasterizer* rasterizer_;
  raster::Target drawn_depth_;
};

}  // namespace cull
