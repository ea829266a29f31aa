// Finds the samples of a tile that a triangle covers, a run of pixels at a time.
#pragma once

#include "raster/lanes/memory.h"
#include "raster/setup_kernel.h"
#include "raster/stages.h"

KERNEL_BEGIN

/// Covers pixel (x, y), counted from a corner, if at_corner + per_x * x + per_y * y >= 0.
struct Edge {
  int32_t at_corner;
  int32_t per_x;
  int32_t per_y;
};

KERNEL Edge edge_of(const raster::Primitive& primitive, int from, int to, int left, int top) {
  const int32_t per_x = primitive.y[from] - primitive.y[to];
  const int32_t per_y = primitive.x[to] - primitive.x[from];
  const int64_t is_top_or_left = int64_t{per_x} * (int64_t{1} << 32) + per_y > 0 ? 1 : 0;
  const int64_t exact = int64_t{per_x} * (left * kSubpixels - primitive.x[from]) +
                        int64_t{per_y} * (top * kSubpixels - primitive.y[from]);
  // Samples lie whole pixels apart, so flooring away the subpixel bits changes no sign. Nor does
  // the clamp: across a tile the value changes by less than 2^30.
  const int64_t floored = (exact + is_top_or_left - 1) >> kSubpixelBits;
  constexpr int64_t kBound = int64_t{1} << 30;
  const int64_t bounded = floored < -kBound ? -kBound : (floored > kBound ? kBound : floored);
  return {static_cast<int32_t>(bounded), per_x, per_y};
}

/// For each row of a tile, the pixels outside which an edge rules out coverage.
struct RowSpans {
  int32_t first[raster::kTileHeight];
  int32_t last[raster::kTileHeight];
};

KERNEL void find_row_spans(const Edge (&edges)[3], int width, int height, RowSpans& spans) {
  for (int row = 0; row < height; row += kLanes) {
    Float first = splat(0.0F);
    Float last = splat(static_cast<float>(width - 1));
    UNROLL for (const Edge& edge : edges) {
      const Float at_row = to_float(edge.at_corner + edge.per_y * (lane_indices() + row));
      if (edge.per_x == 0) {
        last = select(at_row < 0.0F, -2.0F, last);
        continue;
      }
      // Rounding is far below the margin wherever the crossing lies within the tile.
      constexpr float kMargin = 0.01F;
      const Float crossing = at_row * (-1.0F / static_cast<float>(edge.per_x));
      if (edge.per_x > 0) {
        first = max(first, crossing - kMargin);
      } else {
        last = min(last, crossing + kMargin);
      }
    }
    store(spans.first + row, to_int(min(first, 1024.0F)) & -kLanes);
    store(spans.last + row, to_int(select(last < first, -1.0F, last)));
  }
}

/// Calls `visit(x, y, covered, depth)` for runs of kLanes pixels that hold all that is covered.
/// Runs are aligned, so they stay within the tile or the padding of the last one in a row.
template <class Visit>
KERNEL void for_each_run(const raster::Primitive& primitive, const raster::Rectangle& tile,
                         const Visit& visit) {
  const int left = (primitive.left > tile.left ? primitive.left : tile.left) & -kLanes;
  const int top = primitive.top > tile.top ? primitive.top : tile.top;
  const int width = (primitive.right < tile.right ? primitive.right : tile.right) - left + 1;
  const int height = (primitive.bottom < tile.bottom ? primitive.bottom : tile.bottom) - top + 1;
  const Edge edges[3] = {edge_of(primitive, 0, 1, left, top), edge_of(primitive, 1, 2, left, top),
                         edge_of(primitive, 2, 0, left, top)};
  Int at_row[3];
  UNROLL for (int k = 0; k < 3; ++k) {
    at_row[k] = edges[k].at_corner + edges[k].per_x * lane_indices();
  }
  const Int offset_x = (lane_indices() + left) * kSubpixels - primitive.x[0];
  const Int to_right_end = (width - 1) - lane_indices();
  const Float farthest = splat(primitive.farthest);
  const Float nearest = splat(primitive.nearest);
  const Float depth_per_x = splat(primitive.depth_per_x);
  const auto rise_at_row = [&](int row) {
    return splat(primitive.depth_per_y *
                 static_cast<float>((top + row) * kSubpixels - primitive.y[0]));
  };

  if (width <= 2 * kLanes) {
    for (int x = 0; x < width; x += kLanes) {
      const Float rise_x = depth_per_x * to_float(offset_x + x * kSubpixels);
      Int value[3];
      UNROLL for (int k = 0; k < 3; ++k) value[k] = at_row[k] + edges[k].per_x * x;
      for (int row = 0; row < height; ++row) {
        visit(left + x, top + row, (value[0] | value[1] | value[2] | (to_right_end - x)) >= 0,
              depth_at(farthest, nearest, rise_x, rise_at_row(row)));
        UNROLL for (int k = 0; k < 3; ++k) value[k] += edges[k].per_y;
      }
    }
    return;
  }

  RowSpans spans;
  find_row_spans(edges, width, height, spans);
  for (int row = 0; row < height; ++row) {
    int x = spans.first[row];
    const int last = spans.last[row];
    if (x > last) continue;
    const Float rise_y = rise_at_row(row);
    Float offset = to_float(offset_x + x * kSubpixels);
    Int to_end = to_right_end - x;
    Int value[3];
    UNROLL for (int k = 0; k < 3; ++k) {
      value[k] = at_row[k] + (edges[k].per_x * x + edges[k].per_y * row);
    }
    for (; x <= last; x += kLanes) {
      visit(left + x, top + row, (value[0] | value[1] | value[2] | to_end) >= 0,
            depth_at(farthest, nearest, depth_per_x * offset, rise_y));
      to_end -= kLanes;
      offset += static_cast<float>(kLanes * kSubpixels);
      UNROLL for (int k = 0; k < 3; ++k) value[k] += edges[k].per_x * kLanes;
    }
  }
}

template <bool is_masked>
KERNEL void fill_primitive(const raster::Primitive& primitive, const raster::Rectangle& tile,
                           const raster::Plane plane, Int& fragments) {
  const Unsigned id = (Unsigned)splat(static_cast<int>(primitive.id));
  for_each_run(primitive, tile, [&](int x, int y, Mask covered, Float depth) {
    fragments -= covered;
    const int64_t at = int64_t{y} * plane.stride + x;
    const Float old_depth = load<Float>(plane.depth + at);
    const Unsigned old_id = load<Unsigned>(plane.ids + at);
    // Depths are never negative, so they order as ints. A lower id (-1 here) wins a tie.
    Mask wins = covered & (bits_of(depth) > bits_of(old_depth) + (id < old_id));
    if constexpr (is_masked) {
      if (!any_lane(wins)) return;
      wins = mask_of_bits(raster::solid_pixels(primitive, x, y, lane_bits(wins)));
    }
    store(plane.depth + at, select(wins, depth, old_depth));
    store(plane.ids + at, select(wins, (Int)id, (Int)old_id));
  });
}

inline uint64_t fill_tile(const raster::Primitive* primitives, const uint32_t* indices, int count,
                          const raster::Rectangle& tile, const raster::Plane& plane) {
  constexpr int kLookAhead = 4;
  Int fragments{};
  for (int i = 0; i < count; ++i) {
    if (i + kLookAhead < count) __builtin_prefetch(primitives + indices[i + kLookAhead]);
    const raster::Primitive primitive = primitives[indices[i]];
    if (primitive.masked != nullptr) {
      fill_primitive<true>(primitive, tile, plane, fragments);
    } else {
      fill_primitive<false>(primitive, tile, plane, fragments);
    }
  }
  uint64_t total = 0;
  for (int lane = 0; lane < kLanes; ++lane) total += fragments[lane];
  return total;
}

inline void scan_tile(const raster::Primitive& primitive, const raster::Rectangle& tile,
                      const raster::SpanSink& sink) {
  for_each_run(primitive, tile, [&](int x, int y, Mask covered, Float depth) {
    uint32_t pixels = lane_bits(covered);
    if (primitive.masked != nullptr) pixels = raster::solid_pixels(primitive, x, y, pixels);
    if (pixels == 0) return;
    float depths[kLanes];
    store(depths, depth);
    sink.take(sink.context, x, y, pixels, depths);
  });
}

KERNEL_END
