#include "libcull/truth/traced_image.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <utility>

#include "libcull/truth/truth.h"
#include "raster/aligned_vector.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// Counts samples by item. Threads share the counts, so it adds a run of one item at once.
class SampleCounter {
 public:
  explicit SampleCounter(std::span<uint32_t> pixels) : pixels_(pixels) {}
  ~SampleCounter() { add(run_item_, run_length_); }
  SampleCounter(const SampleCounter&) = delete;
  SampleCounter& operator=(const SampleCounter&) = delete;

  void add(uint32_t item, uint32_t samples) {
    if (item == kNoItem) return;
    std::atomic_ref(pixels_[item]).fetch_add(samples, std::memory_order_relaxed);
  }

  /// Uses up the list, one item at a time.
  void add_block(std::array<uint32_t, RayBlock::kRays>& items) {
    for (uint32_t item = run_item_; true;) {
      uint32_t samples = 0;
      uint32_t others = kNoItem;
      for (uint32_t& each : items) {
        samples += each == item ? 1 : 0;
        each = each == item ? kNoItem : each;
        others &= each;
      }
      if (item != run_item_) add(std::exchange(run_item_, item), std::exchange(run_length_, 0));
      run_length_ += samples;
      if (others == kNoItem) return;
      item = *std::ranges::find_if(items, [](uint32_t each) { return each != kNoItem; });
    }
  }

 private:
  std::span<uint32_t> pixels_;
  uint32_t run_item_ = kNoItem;
  uint32_t run_length_ = 0;
};

void note_blended(const Items& items, const BlockHits& hits, uint32_t block,
                  std::vector<TracedImage::Glimpse>& glimpses, SampleCounter& counter) {
  const auto first = std::ssize(glimpses);
  for (const BlendedHit& hit : hits.blended) {
    const uint32_t item = items.holding(hit.object, hit.triangle);
    auto glimpse = std::ranges::find(glimpses.begin() + first, glimpses.end(), item,
                                     &TracedImage::Glimpse::item);
    if (glimpse == glimpses.end()) glimpse = glimpses.insert(glimpse, {block, item, 0});
    counter.add(item, std::popcount(hit.rays & ~glimpse->rays));
    glimpse->rays |= hit.rays;
  }
}

}  // namespace

void TracedImage::begin(const RayMeshes& meshes, const Items& items, const View& view) {
  rays_.aim(meshes, view);
  items_ = &items;
  size_ = view.size;
  samples_ = view.samples;
  columns_ = divide_rounding_up(view.size.width, RayBlock::kColumns);
  rows_ = divide_rounding_up(view.size.height, RayBlock::kRows);
  tile_columns_ = divide_rounding_up(columns_, kTileColumns);
  tiles_.resize(size_t{1} * tile_columns_ * divide_rounding_up(rows_, kTileRows));
  for (Tile& tile : tiles_) {
    tile.wanted = tile.traced = tile.rays = 0;
    tile.glimpses.clear();
  }
  opaque_.resize(tiles_.size() * samples_ * kTilePlaces * RayBlock::kRays);
}

void TracedImage::request_all() {
  for (Tile& tile : tiles_) tile.wanted = ~uint64_t{0};
}

void TracedImage::trace_requested(std::span<uint32_t> pixels) {
  std::vector<int> open;
  for (int index = 0; index < std::ssize(tiles_); ++index) {
    if (tiles_[index].wanted != 0) open.push_back(index);
  }
  // Witnesses crowd along the horizon, and a full tile taken last would keep all threads waiting.
  std::ranges::stable_sort(open, std::greater(),
                           [&](int index) { return std::popcount(tiles_[index].wanted); });
  parallel_for(std::ssize(open), 1, [&](int64_t i) { trace_tile(open[i], pixels); });
}

void TracedImage::trace_tile(int index, std::span<uint32_t> pixels) {
  Tile& tile = tiles_[index];
  const uint64_t places = std::exchange(tile.wanted, 0) & ~tile.traced;
  if (places == 0) return;
  tile.traced |= places;
  const int left = index % tile_columns_ * ViewRays::kTileWidth;
  const int top = index / tile_columns_ * ViewRays::kTileHeight;
  thread_local std::vector<ViewRays::Candidate> candidates;
  rays_.list_candidates(left, top, candidates);

  SampleCounter counter(pixels);
  thread_local BlockHits hits;
  uint32_t rays = 0;
  for (int sample = 0; sample < samples_; ++sample) {
    for (uint64_t open = places; open != 0; open &= open - 1) {
      const int place = std::countr_zero(open);
      const RayBlock block{left + place % kTileColumns * RayBlock::kColumns,
                           top + place / kTileColumns * RayBlock::kRows, sample};
      if (block.left >= size_.width || block.top >= size_.height) continue;
      rays += std::min(RayBlock::kColumns, size_.width - block.left) *
              std::min(RayBlock::kRows, size_.height - block.top);
      rays_.trace(block, candidates, hits);
      for (int ray = 0; !items_->are_objects() && ray < RayBlock::kRays; ++ray) {
        uint32_t& hit = hits.objects[ray];
        if (hit != kNoObject) hit = items_->holding(hit, hits.triangles[ray]);
      }
      const uint32_t number = block_at(index, place, sample);
      std::ranges::copy(hits.objects, &opaque_[size_t{RayBlock::kRays} * number]);
      counter.add_block(hits.objects);
      note_blended(*items_, hits, number, tile.glimpses, counter);
    }
  }
  if (tile.rays > 0) std::ranges::stable_sort(tile.glimpses, {}, &Glimpse::block);
  tile.rays += rays;
}

uint64_t TracedImage::rays_traced() const {
  uint64_t rays = 0;
  for (const Tile& tile : tiles_) rays += tile.rays;
  return rays;
}

uint32_t TracedImage::opaque_at(int x, int y, int sample) const {
  const int column = x / RayBlock::kColumns;
  const int row = y / RayBlock::kRows;
  const int tile = tile_at(column, row);
  if ((tiles_[tile].traced & bit_at(column, row)) == 0) return kNoItem;
  return opaque_[size_t{RayBlock::kRays} * block_at(tile, place_at(column, row), sample) +
                 ray_at(x, y)];
}

std::span<const TracedImage::Glimpse> TracedImage::glimpses_at(int x, int y, int sample) const {
  const int column = x / RayBlock::kColumns;
  const int row = y / RayBlock::kRows;
  const int tile = tile_at(column, row);
  const std::vector<Glimpse>& glimpses = tiles_[tile].glimpses;
  const auto [first, end] =
      std::equal_range(glimpses.begin(), glimpses.end(),
                       Glimpse{.block = block_at(tile, place_at(column, row), sample)},
                       [](const Glimpse& a, const Glimpse& b) { return a.block < b.block; });
  return {first, end};
}

}  // namespace cull
