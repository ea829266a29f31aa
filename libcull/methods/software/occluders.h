#pragma once

#include <span>
#include <vector>

#include "libcull/methods/software/pieces.h"

namespace cull::software {

/// Every mesh's pieces, and which of them one frame has drawn.
class Occluders {
 public:
  /// An item that the frame in hand has placed, and one of its pieces.
  struct Candidate {
    uint32_t place;
    uint32_t piece;
    Sight sight;
  };

  explicit Occluders(const FrameView& frame);

  /// All three must last until the next call. No more is begun after `budget` triangles.
  void begin(const FrameView& frame, const Lens& lens, TileBuffer& buffer, uint64_t budget);

  /// The pieces of `wanted` items that were kept in the frame before, and are now in view.
  std::vector<Candidate> recall(const ItemSet& wanted);
  /// Adds the item's pieces that are not yet drawn, if their surfaces have `least_area` pixels.
  void gather(SeenItem seen, float least_area, std::vector<Candidate>& candidates);
  /// Draws the nearest first, and erases those that it finds hidden.
  void draw(std::vector<Candidate>& candidates);
  /// To be recalled in the next frame.
  void keep(const Candidate& candidate) { marks_of(candidate).kept |= bit_of(candidate); }

  /// Whether the item has pieces, and each is hidden, out of view or facing away.
  bool hides_every_piece(uint32_t item);

  [[nodiscard]] uint64_t triangles_drawn() const { return triangles_; }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }

 private:
  /// A bit for each of kBoxes pieces.
  struct Marks {
    uint8_t drawn = 0;
    uint8_t kept = 0;
  };

  struct Placed {
    PlacedPieces pieces;
    uint32_t first_marks;
  };

  struct Kept {
    uint32_t item;
    uint32_t first;
    uint32_t pieces;
  };

  [[nodiscard]] const Pieces& pieces_of(uint32_t item) const;
  uint32_t place_of(uint32_t item);
  Marks& marks_of(const Candidate& candidate) {
    return marks_[placed_[candidate.place].first_marks + candidate.piece / kBoxes];
  }
  static uint8_t bit_of(const Candidate& candidate) { return 1U << candidate.piece % kBoxes; }

  std::vector<Pieces> shapes_;
  uint64_t bytes_ = 0;
  std::vector<Kept> kept_;

  // The frame in hand.
  const FrameView* frame_ = nullptr;
  const Lens* lens_ = nullptr;
  TileBuffer* buffer_ = nullptr;
  uint64_t budget_ = 0;
  uint64_t triangles_ = 0;
  std::vector<Placed> placed_;
  std::vector<uint32_t> places_;  ///< By item; true only if that place holds the item.
  std::vector<Marks> marks_;
};

}  // namespace cull::software
