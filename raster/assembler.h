#pragma once

#include <deque>
#include <span>

#include "raster/draw.h"
#include "raster/masked_surface.h"
#include "raster/stages.h"

namespace cull::raster {

/// Turns batches into primitives ready to fill: transform, clip, set up. One for each thread.
class Assembler {
 public:
  explicit Assembler(const Stages& stages) : stages_(&stages) {}

  void add(const Draw& draw, const Geometry::Batch& batch, const kernels::SampleGrid& grid);
  void clear();

  [[nodiscard]] std::span<const Primitive> primitives() const {
    return {primitives_.data(), count_};
  }

 private:
  /// Appends what survives set-up, and leaves in `output` the triangles that need clipping.
  std::span<Primitive> set_up(const SetupJob& job, const Vertices& vertices, SetupOutput& output);
  std::span<Primitive> set_up_clipped(SetupJob job, const ClipTriangle& triangle);
  [[nodiscard]] ClipTriangle clip_space(PackedTriangle triangle) const;

  const Stages* stages_;
  Vertices vertices_{};
  Vertices clipped_vertices_{};
  AlignedVector<Primitive> primitives_;  ///< Only grows; `count_` are in use.
  size_t count_ = 0;
  std::deque<MaskedSurface> masked_surfaces_;
};

}  // namespace cull::raster
