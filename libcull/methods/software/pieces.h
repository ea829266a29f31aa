#pragma once

#include <vector>

#include "libcull/backend/frame_view.h"
#include "libcull/methods/software/lens.h"
#include "libcull/methods/software/tile_buffer.h"

namespace cull::software {

/// A shape cut into pieces of a few dozen triangles that lie together and face alike.
/// A shape that deforms, has holes or is blended has none, and hides nothing.
class Pieces {
 public:
  Pieces() = default;
  explicit Pieces(const Shape& shape);

  [[nodiscard]] uint32_t first_of(uint32_t cluster) const {
    return firsts_.empty() ? 0 : firsts_[cluster];
  }
  [[nodiscard]] uint32_t count_of(uint32_t cluster) const {
    return first_of(cluster + 1) - first_of(cluster);
  }
  [[nodiscard]] uint64_t bytes() const {
    return pieces_.size() * sizeof(Piece) +
           4 * (coordinates_.size() + pairs_.size() + table_.size());
  }

 private:
  friend class PlacedPieces;

  struct Piece {
    uint32_t first_coordinate;
    uint32_t first_pair;
    uint8_t vertex_count;
    uint8_t pair_count;
    uint8_t triangle_count;
    float surface;
  };

  std::vector<Piece> pieces_;
  std::vector<float> coordinates_;  ///< For each piece, every x, then every y, then every z.
  std::vector<PackedPair> pairs_;
  std::vector<uint32_t> firsts_;
  std::vector<float> table_;  ///< See PieceRow.
};

/// One item's pieces, numbered from 0, as a frame has them.
class PlacedPieces {
 public:
  PlacedPieces(const FrameView& frame, const Pieces& pieces, uint32_t item);

  [[nodiscard]] uint32_t item() const { return draw_.id; }
  [[nodiscard]] uint32_t count() const { return count_; }
  /// Up to kBoxes of them, from `first`. Those that face away are not `inside`.
  [[nodiscard]] Sights see(const Lens& lens, uint32_t first) const;
  [[nodiscard]] PieceDraw draw_of(uint32_t piece) const;
  [[nodiscard]] uint32_t triangle_count(uint32_t piece) const { return at(piece).triangle_count; }
  /// In the world, of the connected surface that the piece is a part of. It falls with `piece`.
  [[nodiscard]] float surface(uint32_t piece) const { return area_scale_ * at(piece).surface; }

 private:
  [[nodiscard]] const Pieces::Piece& at(uint32_t piece) const {
    return pieces_->pieces_[first_ + piece];
  }

  const Pieces* pieces_;
  uint32_t first_;
  uint32_t count_;
  raster::Draw draw_;
  float area_scale_;
  PiecePlacement placement_;
};

}  // namespace cull::software
