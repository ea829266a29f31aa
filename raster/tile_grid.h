#pragma once

#include <algorithm>

#include "raster/stages.h"
#include "raster/viewport.h"

namespace cull::raster {

/// A viewport cut into tiles, numbered row by row.
class TileGrid {
 public:
  explicit TileGrid(const Viewport& viewport)
      : viewport_(viewport), columns_(divide_rounding_up(viewport.width, kTileWidth)) {}

  [[nodiscard]] int count() const {
    return columns_ * divide_rounding_up(viewport_.height, kTileHeight);
  }

  [[nodiscard]] Rectangle pixels(int tile) const {
    const int left = tile % columns_ * kTileWidth;
    const int top = tile / columns_ * kTileHeight;
    return {left, top, std::min(left + kTileWidth, viewport_.width) - 1,
            std::min(top + kTileHeight, viewport_.height) - 1};
  }

  /// Visits the tiles that a primitive's bounds touch.
  template <class Visit>
  void for_each_under(const Primitive& primitive, const Visit& visit) const {
    const auto tile_of = [](int16_t pixel, unsigned size) {
      return static_cast<int>(static_cast<uint16_t>(pixel) / size);
    };
    const int first_column = tile_of(primitive.left, kTileWidth);
    const int last_column = tile_of(primitive.right, kTileWidth);
    const int last_row = tile_of(primitive.bottom, kTileHeight);
    for (int row = tile_of(primitive.top, kTileHeight); row <= last_row; ++row) {
      for (int column = first_column; column <= last_column; ++column) {
        visit(row * columns_ + column);
      }
    }
  }

 private:
  Viewport viewport_;
  int columns_;
};

}  // namespace cull::raster
