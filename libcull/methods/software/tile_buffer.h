#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "libcull/methods/software/software_kernels.h"
#include "raster/aligned_vector.h"
#include "raster/viewport.h"

namespace cull::software {

/// A piece of a mesh under the renderer's own matrix, so that it snaps to the very same subpixels.
struct PieceDraw {
  const kernels::ClipTransform* transform;
  int keep;
  const float* coordinates[3];  ///< These and the pairs are padded to whole lanes.
  int vertex_count;
  const PackedPair* pairs;
  int pair_count;
};

/// Conservative depth for every sample of a viewport, at 3 bits a sample.
class TileBuffer {
 public:
  explicit TileBuffer(InstructionSet set = best_instruction_set())
      : kernels_(&tile_kernels_for(set)), stages_(&raster_stages_for(set)) {}

  void clear(const raster::Viewport& viewport);
  void draw(const PieceDraw& piece);
  /// Speeds up the tests that follow, and changes none of their results.
  void summarize();

  /// Whether every sample of the rectangle is known to be nearer.
  [[nodiscard]] bool hides(Sight sight) const {
    return std::ranges::all_of(
        planes_, [&](const TilePlane& plane) { return kernels_->hides(plane, sight); });
  }
  [[nodiscard]] uint64_t bytes() const { return 4 * (depths_.size() + masks_.size()); }

 private:
  void draw_clipped(const std::array<int, 3>& corners, int keep, size_t sample);

  const TileKernels* kernels_;
  const raster::Stages* stages_;
  raster::Vertices vertices_{};
  raster::Vertices clipped_{};
  raster::Viewport viewport_;
  std::vector<TilePlane> planes_;
  std::vector<kernels::SampleGrid> grids_;
  AlignedVector<float> depths_;
  AlignedVector<int32_t> masks_;  ///< Never cleared: a mask means nothing while its depth is 0.
};

}  // namespace cull::software
