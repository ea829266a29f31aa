#include "libcull/methods/software/occluders.h"

#include <array>
#include <bit>
#include <numeric>

#include "libcull/scene/parallel_jobs.h"

namespace cull::software {
namespace {

/// By counting, to within 1/16 of the depth, which is as near as the order matters.
void sort_nearest_first(std::vector<Occluders::Candidate>& candidates) {
  constexpr uint32_t kRanks = 512;
  const auto rank_of = [](const Occluders::Candidate& candidate) {
    const uint32_t below =
        std::bit_cast<uint32_t>(kBeforeAll) - std::bit_cast<uint32_t>(candidate.sight.depth);
    return std::min(below >> 19, kRanks - 1);
  };
  std::array<uint32_t, kRanks> starts{};
  for (const Occluders::Candidate& candidate : candidates) ++starts[rank_of(candidate)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  std::vector<Occluders::Candidate> sorted(candidates.size());
  for (const Occluders::Candidate& candidate : candidates)
    sorted[starts[rank_of(candidate)]++] = candidate;
  candidates = std::move(sorted);
}

}  // namespace

Occluders::Occluders(const FrameView& frame)
    : shapes_(frame.pose.shapes().size()), places_(frame.items.count()) {
  parallel_jobs(shapes_.size(), [&](size_t i) { shapes_[i] = Pieces(frame.pose.shapes()[i]); });
  bytes_ = places_.size() * sizeof(uint32_t);
  for (const Pieces& pieces : shapes_) bytes_ += pieces.bytes();
}

void Occluders::begin(const FrameView& frame, const Lens& lens, TileBuffer& buffer,
                      uint64_t budget) {
  kept_.clear();
  for (const Placed& placed : placed_) {
    for (uint32_t first = 0; first < placed.pieces.count(); first += kBoxes) {
      const uint8_t kept = marks_[placed.first_marks + first / kBoxes].kept;
      if (kept != 0) kept_.push_back({placed.pieces.item(), first, kept});
    }
  }
  placed_.clear();
  marks_.clear();
  frame_ = &frame;
  lens_ = &lens;
  buffer_ = &buffer;
  budget_ = budget;
  triangles_ = 0;
}

const Pieces& Occluders::pieces_of(uint32_t item) const {
  return shapes_[frame_->pose.shape_index(frame_->items.object_of(item))];
}

uint32_t Occluders::place_of(uint32_t item) {
  uint32_t& place = places_[item];
  if (place < placed_.size() && placed_[place].pieces.item() == item) return place;
  place = placed_.size();
  placed_.push_back({{*frame_, pieces_of(item), item}, static_cast<uint32_t>(marks_.size())});
  marks_.resize(marks_.size() + divide_rounding_up<size_t>(placed_.back().pieces.count(), kBoxes));
  return place;
}

std::vector<Occluders::Candidate> Occluders::recall(const ItemSet& wanted) {
  std::vector<Candidate> candidates;
  for (const Kept& kept : kept_) {
    if (!wanted.contains(kept.item)) continue;
    const uint32_t place = place_of(kept.item);
    const Sights sights = placed_[place].pieces.see(*lens_, kept.first);
    for_each_bit(sights.inside & kept.pieces,
                 [&](int i) { candidates.push_back({place, kept.first + i, sights[i]}); });
  }
  return candidates;
}

void Occluders::gather(SeenItem seen, float least_area, std::vector<Candidate>& candidates) {
  if (pieces_of(seen.item).count_of(frame_->items.cluster_of(seen.item)) == 0) return;
  const uint32_t place = place_of(seen.item);
  const PlacedPieces& pieces = placed_[place].pieces;
  const auto is_large = [&](uint32_t piece, Sight sight) {
    // Seen from all round, a convex body covers a quarter of its surface (Cauchy).
    return pieces.surface(piece) / 4 * lens_->pixels_per_area(sight) >= least_area;
  };
  for (uint32_t first = 0; first < pieces.count() && is_large(first, seen.sight); first += kBoxes) {
    const Sights sights = pieces.see(*lens_, first);
    for_each_bit(sights.inside & ~marks_of({place, first}).drawn, [&](int i) {
      if (is_large(first + i, sights[i])) candidates.push_back({place, first + i, sights[i]});
    });
  }
}

void Occluders::draw(std::vector<Candidate>& candidates) {
  sort_nearest_first(candidates);
  size_t drawn = 0;
  for (const Candidate& candidate : candidates) {
    if (triangles_ >= budget_) break;
    marks_of(candidate).drawn |= bit_of(candidate);
    if (buffer_->hides(candidate.sight)) continue;
    const PlacedPieces& pieces = placed_[candidate.place].pieces;
    buffer_->draw(pieces.draw_of(candidate.piece));
    triangles_ += pieces.triangle_count(candidate.piece);
    candidates[drawn++] = candidate;
  }
  candidates.resize(drawn);
}

bool Occluders::hides_every_piece(uint32_t item) {
  if (pieces_of(item).count_of(frame_->items.cluster_of(item)) == 0) return false;
  const PlacedPieces& pieces = placed_[place_of(item)].pieces;
  for (uint32_t first = 0; first < pieces.count(); first += kBoxes) {
    const Sights sights = pieces.see(*lens_, first);
    for (uint32_t open = sights.inside; open != 0; open &= open - 1) {
      if (!buffer_->hides(sights[std::countr_zero(open)])) return false;
    }
  }
  return true;
}

}  // namespace cull::software
