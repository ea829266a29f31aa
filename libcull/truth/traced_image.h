#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libcull/rays/view_rays.h"
#include "libcull/scene/items.h"

namespace cull {

/// What the rays of a view see, block by block, for the blocks that have been asked for.
/// A place is the blocks of the same pixels, one for each sample.
class TracedImage {
 public:
  /// The rays of one block that see one blended item.
  struct Glimpse {
    uint32_t block;
    uint32_t item;
    uint32_t rays;
  };

  void begin(const RayMeshes& meshes, const Items& items, const View& view);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  void request(int column, int row) { tiles_[tile_at(column, row)].wanted |= bit_at(column, row); }
  void request_all();
  /// Adds the samples that see each item to its count.
  void trace_requested(std::span<uint32_t> pixels);

  [[nodiscard]] uint64_t rays_traced() const;
  [[nodiscard]] uint32_t opaque_at(int x, int y, int sample) const;
  /// Of the sample's block.
  [[nodiscard]] std::span<const Glimpse> glimpses_at(int x, int y, int sample) const;
  static int ray_at(int x, int y) {
    return RayBlock::ray_at(x % RayBlock::kColumns, y % RayBlock::kRows);
  }

 private:
  static constexpr int kTileColumns = ViewRays::kTileWidth / RayBlock::kColumns;
  static constexpr int kTileRows = ViewRays::kTileHeight / RayBlock::kRows;
  static constexpr int kTilePlaces = kTileColumns * kTileRows;
  static_assert(kTilePlaces == 64);

  struct Tile {
    uint64_t wanted = 0;  ///< A bit for each place.
    uint64_t traced = 0;
    uint32_t rays = 0;
    std::vector<Glimpse> glimpses;  ///< Ordered by block.
  };

  [[nodiscard]] int tile_at(int column, int row) const {
    return row / kTileRows * tile_columns_ + column / kTileColumns;
  }
  static int place_at(int column, int row) {
    return row % kTileRows * kTileColumns + column % kTileColumns;
  }
  static uint64_t bit_at(int column, int row) { return uint64_t{1} << place_at(column, row); }
  [[nodiscard]] uint32_t block_at(int tile, int place, int sample) const {
    return (tile * samples_ + sample) * kTilePlaces + place;
  }
  void trace_tile(int index, std::span<uint32_t> pixels);

  ViewRays rays_;
  const Items* items_ = nullptr;
  Size size_;
  int samples_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  int tile_columns_ = 0;
  std::vector<Tile> tiles_;
  std::vector<uint32_t> opaque_;  ///< Block after block.
};

}  // namespace cull
