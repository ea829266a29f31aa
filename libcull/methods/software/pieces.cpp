#include "libcull/methods/software/pieces.h"

#include <algorithm>
#include <array>

#include "libcull/methods/software/cut_pieces.h"

namespace cull::software {

Pieces::Pieces(const Shape& shape) {
  constexpr float kGrazing = 0.01F;  // Rounding could turn a face this near to edge-on.
  const Material& material = shape.mesh->material;
  if (shape.deforms || material.has_holes || material.opacity == Opacity::blended) return;
  std::vector<Eigen::Matrix<float, kPieceRows, 1>> columns;
  for (uint32_t cluster = 0; cluster < shape.mesh->cluster_starts.size(); ++cluster) {
    firsts_.push_back(pieces_.size());
    for (const CutPiece& cut : cut_pieces(WeldedPart(shape, cluster))) {
      pieces_.push_back(
          {static_cast<uint32_t>(coordinates_.size()), static_cast<uint32_t>(pairs_.size()),
           static_cast<uint8_t>(cut.positions.size()), static_cast<uint8_t>(cut.pairs.size()),
           static_cast<uint8_t>(cut.triangle_count), cut.surface});
      for (int axis = 0; axis < 3; ++axis) {
        for (const raster::Point3& position : cut.positions) coordinates_.push_back(position[axis]);
      }
      pairs_.insert(pairs_.end(), cut.pairs.begin(), cut.pairs.end());
      columns.emplace_back() << cut.box.min(), cut.box.max(), cut.cone_axis,
          cut.cone_sine + kGrazing;
    }
  }
  firsts_.push_back(pieces_.size());
  for (int row = 0; row < kPieceRows; ++row) {
    for (const auto& column : columns) table_.push_back(column[row]);
  }
  table_.resize(table_.size() + kMostLanes);
  coordinates_.resize(coordinates_.size() + kMostLanes);
  pairs_.resize(pairs_.size() + kMostLanes);
}

PlacedPieces::PlacedPieces(const FrameView& frame, const Pieces& pieces, uint32_t item)
    : pieces_(&pieces),
      first_(pieces.first_of(frame.items.cluster_of(item))),
      count_(pieces.count_of(frame.items.cluster_of(item))),
      draw_(frame.draw_of(item)),
      placement_{} {
  const uint32_t object = frame.items.object_of(item);
  const Eigen::Matrix3d linear = frame.pose.transform(object).linear();
  const Eigen::Vector3f origin(draw_.transform.origin);
  const Eigen::Vector3d offset = frame.offset_of(object);
  const Eigen::Vector3d residual = linear * origin.cast<double>() + offset;
  Eigen::Map<Eigen::Vector3f>(placement_.origin) = origin;
  Eigen::Map<Eigen::Matrix3f>(&placement_.linear[0][0]) = linear.cast<float>();
  Eigen::Map<Eigen::Vector3f>(placement_.residual) = residual.cast<float>();
  area_scale_ = static_cast<float>(linear.squaredNorm() / 3);
  // A flattened object has no point of its own space at the eye.
  const bool origin_is_eye = residual.squaredNorm() < 1e-4 * frame.view.near * frame.view.near &&
                             linear.determinant() != 0;
  placement_.drops_backs =
      draw_.keep != kernels::kKeepBoth && !frame.view.orthographic && origin_is_eye;
}

PieceDraw PlacedPieces::draw_of(uint32_t piece) const {
  const Pieces::Piece& own = at(piece);
  const float* const x = pieces_->coordinates_.data() + own.first_coordinate;
  const float* const y = x + own.vertex_count;
  return {&draw_.transform,
          draw_.keep,
          {x, y, y + own.vertex_count},
          own.vertex_count,
          pieces_->pairs_.data() + own.first_pair,
          own.pair_count};
}

Sights PlacedPieces::see(const Lens& lens, uint32_t first) const {
  Sights sights;
  lens.kernels->see_pieces(lens.params,
                           {&placement_, pieces_->table_.data() + first_ + first,
                            static_cast<int>(pieces_->pieces_.size()),
                            std::min(static_cast<int>(count_ - first), kBoxes)},
                           sights);
  return sights;
}

}  // namespace cull::software
