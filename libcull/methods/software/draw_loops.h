// Draws triangles as coverage masks with two depths a tile, after Hasselgren, Andersson and
// Akenine-Möller, "Masked Software Occlusion Culling". The masks hold exactly the samples that the
// rasterizer covers, and no depth is nearer than the rasterizer's.
#pragma once

#include "libcull/methods/software/tile_loops.h"
#include "raster/setup_kernel.h"

KERNEL_BEGIN

/// An edge that runs down the screen, in subpixels.
struct FallingEdge {
  KERNEL FallingEdge(const raster::Primitive& primitive, int from, int to)
      : x(primitive.x[from]),
        y(primitive.y[from]),
        run(primitive.x[to] - x),
        fall(primitive.y[to] - y),
        pixels_per_fall(static_cast<float>(run) /
                        static_cast<float>(greater(fall, 1) * kSubpixels)) {}

  /// The first pixel on or right of it, in rows that it spans. Floats find the nearest pixel; the
  /// edge function there is small, so wrapping ints give it exactly, and it tells the side.
  [[nodiscard]] KERNEL Int first_pixels(Int rows) const {
    const Int down = rows - y;
    const Int nearest = round_to_int(to_float(down) * pixels_per_fall +
                                     static_cast<float>(x) * (1.0F / kSubpixels));
    const Int across = wrapping_difference((Int)((Unsigned)nearest << kSubpixelBits), splat(x));
    const Int side = wrapping_difference(wrapping_product(across, splat(fall)),
                                         wrapping_product(down, splat(run)));
    return wrapping_difference(nearest, side >> 31);
  }

  int x;
  int y;
  int run;
  int fall;
  float pixels_per_fall;
};

/// Adds a triangle's samples, no farther than `depth`, to one block.
KERNEL void merge_into_block(const software::TilePlane& plane, int at, Int samples, Float depth) {
  const Float whole = load<Float>(plane.whole + at);
  const Float part = load<Float>(plane.part + at);
  const Int old_mask = load<Int>(plane.masks + at);
  samples &= depth > whole;
  // A part that is closer to the tile's depth than to the triangle's would only hold that back.
  const Int held = old_mask & (part - whole > max(depth - part, 0.0F));
  const Int joined = held | samples;
  const Float joined_depth = select((held & ~samples) == 0, depth, min(part, depth));
  const Mask is_full = joined == -1;
  // Once the tile is full, the nearer of the two is still worth keeping as its part.
  const Mask changes = select(is_full, depth > part, joined != held);
  store(plane.whole + at, select(is_full, joined_depth, whole));
  store(plane.part + at, select(changes, select(is_full, depth, joined_depth), part));
  store(plane.masks + at, select(changes, select(is_full, samples, joined), old_mask));
}

KERNEL void draw_triangle(const raster::Primitive& primitive, const software::TilePlane& plane) {
  // It is clockwise on screen, so from the top vertex the next is on the right.
  const int32_t* y = primitive.y;
  const int upper_of_two = y[1] < y[0] ? 1 : 0;
  const int top = y[2] < y[upper_of_two] ? 2 : upper_of_two;
  const int right = (0b001001 >> (2 * top)) & 3;
  const int left = 3 - top - right;
  const int middle = y[right] < y[left] ? right : left;
  const FallingEdge left_edge(primitive, top, left);
  const FallingEdge right_edge(primitive, top, right);
  const FallingEdge lower_edge(primitive, middle, 3 - top - middle);

  // Rounding is monotonic, so the rasterizer's sum is least at the tile's farthest corner.
  const Int corner_x = (lane_indices() & 3) * software::kTileWidth +
                       (primitive.depth_per_x < 0 ? software::kTileWidth - 1 : 0);
  const Int corner_y = (lane_indices() >> 2) * software::kTileHeight +
                       (primitive.depth_per_y < 0 ? software::kTileHeight - 1 : 0);
  const Int corner_offset_x = corner_x * kSubpixels - primitive.x[0];
  const Int corner_offset_y = corner_y * kSubpixels - primitive.y[0];
  const int first_column = primitive.left / kBlockWidth;
  const int end_column = primitive.right / kBlockWidth + 1;

  for (int band = primitive.top / kLanes; band <= primitive.bottom / kLanes; ++band) {
    const int band_y = band * kLanes * kSubpixels;
    const Int rows = lane_indices() * kSubpixels + band_y;
    const Int lower = lower_edge.first_pixels(rows);
    const Mask above_left = rows < y[left];
    const Mask above_right = rows < y[right];
    const Mask spanned = (rows >= y[top]) & (above_left | above_right);
    const Int first = select(above_left, left_edge.first_pixels(rows), lower) & spanned;
    const Int end = select(above_right, right_edge.first_pixels(rows), lower) & spanned;
    const Float rise_y = primitive.depth_per_y * to_float(corner_offset_y + band_y);

    const auto depth_in = [&](int column) __attribute__((always_inline)) {
      const Float rise_x =
          primitive.depth_per_x * to_float(corner_offset_x + column * (kBlockWidth * kSubpixels));
      return depth_at(splat(primitive.farthest), splat(primitive.nearest), rise_x, rise_y);
    };
    const auto draw_edges = [&](int from, int to) __attribute__((always_inline)) {
      for (int column = from; column < to; ++column) {
        const int x = column * kBlockWidth;
        merge_into_block(plane, block_at(plane, column, band),
                         as_tiles(ones_from(first - x) & ~ones_from(end - x)), depth_in(column));
      }
    };
    if (end_column - first_column <= 3) {
      draw_edges(first_column, end_column);
      continue;
    }

    const auto column_of = [&](int pixel) {
      return lesser(greater(pixel >> 5, first_column), end_column);
    };
    const int touched = column_of(least_lane(select(spanned, first, INT32_MAX)));
    const int end_touched = column_of(kBlockWidth - 1 - least_lane(-end));
    const int filled = lesser(column_of(kBlockWidth - 1 - least_lane(-first)), end_touched);
    const int end_filled = greater(column_of(least_lane(end)), filled);
    draw_edges(touched, filled);
    for (int column = filled; column < end_filled; ++column) {
      float* const whole = plane.whole + block_at(plane, column, band);
      store(whole, max(load<Float>(whole), depth_in(column)));
    }
    draw_edges(greater(end_filled, touched), end_touched);
  }
}

inline void draw_into_tiles(const raster::Primitive* primitives, int count,
                            const software::TilePlane& target) {
  const software::TilePlane plane = target;  // Copies, which no store can alias.
  for (int i = 0; i < count; ++i) {
    const raster::Primitive primitive = primitives[i];
    draw_triangle(primitive, plane);
  }
}

KERNEL_END
