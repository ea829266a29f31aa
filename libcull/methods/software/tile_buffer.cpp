#include "libcull/methods/software/tile_buffer.h"

#include <cstring>
#include <span>

#include "raster/clipper.h"

namespace cull::software {

void TileBuffer::clear(const raster::Viewport& viewport) {
  if (viewport == viewport_) {
    std::memset(depths_.data(), 0, depths_.size() * sizeof(float));
    return;
  }
  viewport_ = viewport;
  const int columns = divide_rounding_up(viewport.width, kCellSide);
  const int rows = divide_rounding_up(viewport.height, kCellSide);
  const size_t tiles = size_t{kCellSide * kCellSide / (kTileWidth * kTileHeight)} * columns * rows;
  const size_t cells = size_t{1} * round_up(columns, kBoxes) * rows + kMostLanes;
  depths_.assign((2 * tiles + cells) * viewport.samples, 0);
  masks_.assign(tiles * viewport.samples, 0);
  planes_.clear();
  grids_.clear();
  for (int sample = 0; sample < viewport.samples; ++sample) {
    float* const depths = depths_.data() + (2 * tiles + cells) * sample;
    planes_.push_back({depths, depths + tiles, masks_.data() + tiles * sample, depths + 2 * tiles,
                       columns, rows, viewport.height});
    grids_.push_back(sample_grid(viewport, sample));
  }
}

void TileBuffer::draw(const PieceDraw& piece) {
  stages_->transform(*piece.transform, piece.coordinates, piece.vertex_count, vertices_);
  for (size_t sample = 0; sample < planes_.size(); ++sample) {
    const raster::Outside outside =
        stages_->project(grids_[sample], {}, piece.vertex_count, vertices_);
    if (outside.all != 0) continue;
    PairList to_clip;
    kernels_->draw({&grids_[sample], &vertices_, piece.pairs, piece.pair_count, piece.keep,
                    outside.any & kernels::kCuttingPlanes},
                   planes_[sample], to_clip);
    for (const PackedPair pair : std::span(to_clip.pairs, to_clip.count)) {
      const auto corner = [&](int index) { return raster::corner_of(pair, index); };
      draw_clipped({corner(0), corner(1), corner(2)}, piece.keep, sample);
      if (corner(2) != corner(3))
        draw_clipped({corner(0), corner(2), corner(3)}, piece.keep, sample);
    }
  }
}

void TileBuffer::draw_clipped(const std::array<int, 3>& corners, int keep, size_t sample) {
  raster::ClipTriangle triangle;
  for (int corner = 0; corner < 3; ++corner) {
    for (int axis = 0; axis < 4; ++axis)
      triangle[corner][axis] = vertices_.clip[axis][corners[corner]];
  }
  const raster::ClipPolygon polygon = raster::clip_triangle(triangle, grids_[sample]);
  if (polygon.count < 3) return;
  for (int corner = 0; corner < polygon.count; ++corner) {
    for (int axis = 0; axis < 4; ++axis) {
      clipped_.clip[axis][corner] = static_cast<float>(polygon.corners[corner][axis]);
    }
  }
  stages_->project(grids_[sample], {}, polygon.count, clipped_);
  static_assert(raster::ClipPolygon::kMostCorners / 2 <= kMostLanes);
  PackedPair fan[kMostLanes] = {};
  int pairs = 0;
  for (int next = 1; next + 1 < polygon.count; next += 2) {
    fan[pairs++] = pack_pair(0, next, next + 1, std::min(next + 2, polygon.count - 1));
  }
  PairList none;
  kernels_->draw({&grids_[sample], &clipped_, fan, pairs, keep, 0}, planes_[sample], none);
}

void TileBuffer::summarize() {
  for (const TilePlane& plane : planes_) kernels_->summarize(plane);
}

}  // namespace cull::software
