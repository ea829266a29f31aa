// Finds the samples of a tile that a triangle covers, a run of pixels at a time.
#pragma once

#include "raster/edge_kernel.h"
#include "raster/lanes/memory.h"
#include "raster/setup_kernel.h"
#include "raster/stages.h"

KERNEL_BEGIN

KERNEL Edge edge_of(const raster::Primitive& primitive, int from, int to, int left, int top) {
  return edge_between(primitive.x[from], primitive.y[from], primitive.x[to], primitive.y[to], left,
                      top);
}

/// The part of a tile within a triangle's bounds, widened on the left to a whole run. Runs are
/// aligned, so they stay within the tile or the padding of the last one in a row.
struct Patch {
  KERNEL Patch(const raster::Primitive& primitive, const raster::Rectangle& tile)
      : left((primitive.left > tile.left ? primitive.left : tile.left) & -kLanes),
        top(primitive.top > tile.top ? primitive.top : tile.top),
        width((primitive.right < tile.right ? primitive.right : tile.right) - left + 1),
        height((primitive.bottom < tile.bottom ? primitive.bottom : tile.bottom) - top + 1),
        edges{edge_of(primitive, 0, 1, left, top), edge_of(primitive, 1, 2, left, top),
              edge_of(primitive, 2, 0, left, top)} {}

  int left;
  int top;
  int width;
  int height;
  Edge edges[3];
};

/// How much depth rises from a triangle's first vertex to some columns, or to some rows.
KERNEL Float rise_to_columns(const raster::Primitive& primitive, Int columns) {
  return primitive.depth_per_x * to_float(columns * kSubpixels - primitive.x[0]);
}

KERNEL Float rise_to_rows(const raster::Primitive& primitive, Int rows) {
  return primitive.depth_per_y * to_float(rows * kSubpixels - primitive.y[0]);
}

/// For a narrow patch: tests the edges at every pixel. Returns the pixels covered, over its lanes.
template <class Visit>
KERNEL Int walk_columns(const raster::Primitive& primitive, const Patch& patch,
                        const Visit& visit) {
  const Float farthest = splat(primitive.farthest);
  const Float nearest = splat(primitive.nearest);
  Int count{};
  for (int x = 0; x < patch.width; x += kLanes) {
    const Int columns = lane_indices() + x;
    const Int to_right_end = (patch.width - 1) - columns;
    const Float rise_x = rise_to_columns(primitive, columns + patch.left);
    Int value[3];
    UNROLL for (int k = 0; k < 3; ++k) {
      value[k] = patch.edges[k].at_corner + patch.edges[k].per_x * columns;
    }
    Int rows = splat(patch.top);
    for (int y = patch.top; y < patch.top + patch.height; ++y, rows += 1) {
      const Mask covered = (value[0] | value[1] | value[2] | to_right_end) > -1;
      count -= covered;
      visit(patch.left + x, y, covered,
            depth_at(farthest, nearest, rise_x, rise_to_rows(primitive, rows)));
      UNROLL for (int k = 0; k < 3; ++k) value[k] += patch.edges[k].per_y;
    }
  }
  return count;
}

/// Exactly the pixels that some rows of a patch cover, a row a lane. A float division finds the
/// pixel nearest to each edge, and the edge's own integer value tells which side that is on.
KERNEL void find_spans(const Patch& patch, Int rows, Int& first, Int& last) {
  first = splat(0);
  last = select(rows < patch.height, patch.width - 1, -1);
  UNROLL for (const Edge& edge : patch.edges) {
    const Int at_row = edge.at_corner + edge.per_y * rows;
    if (edge.per_x == 0) {
      last |= at_row < 0;
      continue;
    }
    const Float crossing = to_float(at_row) * (-1.0F / static_cast<float>(edge.per_x));
    const Int nearest = round_to_int(clamp(crossing, -2.0F, raster::kTileWidth + 1.0F));
    const Mask is_outside = at_row + edge.per_x * nearest < 0;
    if (edge.per_x > 0) {
      first = max(first, nearest - is_outside);
    } else {
      last = min(last, nearest + is_outside);
    }
  }
}

/// For a wide patch: goes along the covered part of each row. Returns as walk_columns does.
template <class Visit>
KERNEL Int walk_rows(const raster::Primitive& primitive, const Patch& patch, const Visit& visit) {
  alignas(64) int32_t firsts[raster::kTileHeight];
  alignas(64) int32_t lasts[raster::kTileHeight];
  alignas(64) float rises_y[raster::kTileHeight];
  Int count{};
  uint32_t covered_rows = 0;
  for (int row = 0; row < patch.height; row += kLanes) {
    Int first;
    Int last;
    find_spans(patch, lane_indices() + row, first, last);
    store(firsts + row, first);
    store(lasts + row, last);
    store(rises_y + row, rise_to_rows(primitive, lane_indices() + (patch.top + row)));
    count += max(last - first + 1, 0);
    covered_rows |= lane_bits(last + 1 > first) << row;
  }
  if (covered_rows == 0) return count;

  alignas(64) float rises_x[raster::kTileWidth];
  for (int x = 0; x < patch.width; x += kLanes) {
    store(rises_x + x, rise_to_columns(primitive, lane_indices() + (patch.left + x)));
  }
  const Float farthest = splat(primitive.farthest);
  const Float nearest = splat(primitive.nearest);
  for (; covered_rows != 0; covered_rows &= covered_rows - 1) {
    const int row = __builtin_ctz(covered_rows);
    const Float rise_y = splat(rises_y[row]);
    const auto visit_run = [&](int x, Mask covered) {
      visit(patch.left + x, patch.top + row, covered,
            depth_at(farthest, nearest, load<Float>(rises_x + x), rise_y));
    };
    int x = firsts[row] & -kLanes;
    Mask from_first = lane_indices() > firsts[row] - x - 1;
    for (const int last_run = lasts[row] & -kLanes; x < last_run; x += kLanes) {
      visit_run(x, from_first);
      from_first = every_lane(true);
    }
    visit_run(x, from_first & (lane_indices() < lasts[row] - x + 1));
  }
  return count;
}

/// Calls `visit(x, y, covered, depth)` for runs of kLanes pixels that hold all that is covered.
template <class Visit>
KERNEL Int for_each_run(const raster::Primitive& primitive, const raster::Rectangle& tile,
                        const Visit& visit) {
  const Patch patch(primitive, tile);
  if (patch.width <= 2 * kLanes) return walk_columns(primitive, patch, visit);
  return walk_rows(primitive, patch, visit);
}

template <bool is_masked, bool has_ids>
KERNEL Int fill_primitive(const raster::Primitive& primitive, const raster::Rectangle& tile,
                          const raster::Plane plane) {
  const Int id = splat(static_cast<int>(primitive.id));
  // Flipping the sign bit orders ids as unsigned, so that kNoId is the highest.
  const Int ordered_id = id ^ INT32_MIN;
  const auto fill_run = [&](int x, int y, Mask covered,
                            Float depth) __attribute__((always_inline)) {
    const int64_t at = int64_t{y} * plane.stride + x;
    const Float old_depth = load<Float>(plane.depth + at);
    if constexpr (!is_masked && !has_ids) {
      store(plane.depth + at, max(bits_of(depth) & covered, bits_of(old_depth)));
      return;
    }
    const Int old_id = has_ids ? load<Int>(plane.ids + at) : id;
    // Depths are never negative, so they order as ints. A lower id (-1 here) wins a tie.
    Mask wins =
        covered & (bits_of(depth) > bits_of(old_depth) + (ordered_id < (old_id ^ INT32_MIN)));
    if constexpr (is_masked) {
      if (!any_lane(wins)) return;
      wins = mask_of_bits(raster::solid_pixels(primitive, x, y, lane_bits(wins)));
    }
    store(plane.depth + at, select(wins, depth, old_depth));
    if constexpr (has_ids) store(plane.ids + at, select(wins, id, old_id));
  };
  return for_each_run(primitive, tile, fill_run);
}

template <bool has_ids>
uint64_t fill_tile_with(const raster::Primitive* primitives, const uint32_t* indices, int count,
                        const raster::Rectangle& tile, const raster::Plane& plane) {
  constexpr int kLookAhead = 4;
  Int fragments{};
  for (int i = 0; i < count; ++i) {
    if (i + kLookAhead < count) __builtin_prefetch(primitives + indices[i + kLookAhead]);
    const raster::Primitive primitive = primitives[indices[i]];
    fragments += primitive.masked != nullptr
                     ? fill_primitive<true, has_ids>(primitive, tile, plane)
                     : fill_primitive<false, has_ids>(primitive, tile, plane);
  }
  uint64_t total = 0;
  for (int lane = 0; lane < kLanes; ++lane) total += fragments[lane];
  return total;
}

inline uint64_t fill_tile(const raster::Primitive* primitives, const uint32_t* indices, int count,
                          const raster::Rectangle& tile, const raster::Plane& plane) {
  return plane.ids != nullptr ? fill_tile_with<true>(primitives, indices, count, tile, plane)
                              : fill_tile_with<false>(primitives, indices, count, tile, plane);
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
