#pragma once

#include <map>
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

/// How far from the camera a view's depth is too coarse for the tolerance, so that a culled item
/// can be lost at a sample where it ties with a drawn one. 0 unless the view is orthographic.
double reach_of_coarse_depth(const View& view);

/// Finds the samples where a culled item should have shown.
class LossFinder {
 public:
  explicit LossFinder(raster::Rasterizer& rasterizer) : rasterizer_(&rasterizer) {}

  /// Both must last until the next call.
  void begin_view(const FrameView& frame, const Truth& truth);

  /// For each suspect, ascending: where rays see it and it rasterizes clearly before all that is
  /// drawn.
  std::vector<std::vector<SamplePlace>> find(std::span<const uint32_t> suspects,
                                             const ItemSet& drawn);

 private:
  /// The suspects' fragments at the samples where rays see them.
  using Sightings = std::vector<const std::vector<raster::Fragment>*>;
  struct Findings {
    std::vector<SamplePlace> lost;
    std::vector<SamplePlace> unresolved;  ///< Too close for the view's depth to tell.
    double farthest_unresolved = 0;
  };

  std::vector<Findings> compare(const FrameView& frame, const Sightings& sightings,
                                const ItemSet& rivals);
  void resolve(uint32_t suspect, const ItemSet& drawn, Findings& findings);

  raster::Rasterizer* rasterizer_;
  const FrameView* frame_ = nullptr;
  const Truth* truth_ = nullptr;
  std::map<uint32_t, std::vector<raster::Fragment>> seen_;  ///< By item, for all recipes of a view.
  raster::Target drawn_depth_;
  ItemSet in_drawn_depth_;  ///< Empty unless it is of this view.
};

}  // namespace cull
