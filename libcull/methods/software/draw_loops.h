// Draws quads as coverage masks with two depths a tile, after Hasselgren, Andersson and
// Akenine-Möller, "Masked Software Occlusion Culling". The masks hold exactly the samples that the
// rasterizer covers, and no depth is nearer than the rasterizer's.
#pragma once

#include "libcull/methods/software/quad_loops.h"
#include "libcull/methods/software/tile_loops.h"

KERNEL_BEGIN

/// The pixels from `first` up to `end` of some rows, a row a lane.
struct RowSpans {
  Int first;
  Int end;
};

/// In whole numbers, for the few rows where an edge passes too near a sample for floats to tell.
[[gnu::noinline]] inline RowSpans exact_spans(const ScreenQuads& quads, int lane, int top,
                                              int width) {
  RowSpans spans{splat(0), splat(width)};
  for (int i = 0; i < 4; ++i) {
    const int64_t run = quads.x[(i + 1) % 4][lane] - quads.x[i][lane];
    const int64_t fall = quads.y[(i + 1) % 4][lane] - quads.y[i][lane];
    for (int row = 0; row < kLanes && fall != 0; ++row) {
      const int64_t down = int64_t{top + row} * kSubpixels - quads.y[i][lane];
      const int64_t crossing = (quads.x[i][lane] * fall + run * down) * (fall < 0 ? -1 : 1);
      const int64_t pixel = (fall < 0 ? -fall : fall) * kSubpixels;
      const int64_t next = crossing <= 0 ? 0 : (crossing + pixel - 1) / pixel;
      const int bounded = next < width ? static_cast<int>(next) : width;
      if (fall < 0) spans.first[row] = greater(spans.first[row], bounded);
      if (fall > 0) spans.end[row] = lesser(spans.end[row], bounded);
    }
  }
  return spans;
}

KERNEL RowSpans spans_of(const ScreenQuads& quads, int lane, int top, int width) {
  const Int rows = lane_indices() + top;
  Float left = splat(0.0F);
  Float right = splat(static_cast<float>(width));
  UNROLL for (int i = 0; i < 4; ++i) {
    const Float run = (to_float(rows) - quads.row[i][lane]) * quads.slope[i][lane];
    left = max(left, run + quads.left_column[i][lane]);
    right = min(right, run + quads.right_column[i][lane]);
  }
  left = min(left, static_cast<float>(width));
  right = max(right, 0.0F);
  RowSpans spans{round_to_int(left), round_to_int(right)};
  const Mask spanned = (rows > quads.top[lane] - 1) & (rows < quads.end_row[lane]);
  const Float rounded_by = max(abs(left - to_float(spans.first)), abs(right - to_float(spans.end)));
  if (any_lane(spanned & (rounded_by >= 0.5F - quads.doubt[lane]))) [[unlikely]] {
    spans = exact_spans(quads, lane, top, width);
  }
  return {spans.first, spans.end & spanned};
}

/// Adds some samples, no farther than `depth`, to one block.
KERNEL void merge_into_block(const software::TilePlane& plane, int at, Int samples, Float depth) {
  const Float whole = load<Float>(plane.whole + at);
  samples &= depth > whole;
  const Float part = load<Float>(plane.part + at);
  const Int old_mask = load<Int>(plane.masks + at);
  // A part that is closer to the tile's depth than to the new one would only hold that back.
  const Int held = old_mask & (part - whole > max(depth - part, 0.0F));
  const Int joined = held | samples;
  const Float joined_depth = select(joined == samples, depth, min(part, depth));
  // A covered tile keeps its part, as it does in a covered block, whose height depends on kLanes.
  const Mask keeps_part = (joined == held) | (samples == -1);
  store(plane.whole + at, select(joined == -1, joined_depth, whole));
  store(plane.part + at, select(keeps_part, part, joined_depth));
  store(plane.masks + at, select(keeps_part, old_mask, joined));
}

KERNEL void draw_quad(const ScreenQuads& quads, int lane, const software::TilePlane& plane) {
  const float per_x = quads.depth_per_x[lane];
  const float per_y = quads.depth_per_y[lane];
  const Int farthest_x = (lane_indices() & 3) * software::kTileWidth +
                         ((splat(per_x) < 0) & (software::kTileWidth - 1)) - quads.left[lane];
  const Int farthest_y = (lane_indices() >> 2) * software::kTileHeight +
                         ((splat(per_y) < 0) & (software::kTileHeight - 1)) - quads.top[lane];
  const int first_column = quads.left[lane] >> kBlockShift;
  const int end_column = (quads.right[lane] >> kBlockShift) + 1;

  for (int top = quads.top[lane] & -kLanes; top <= quads.bottom[lane]; top += kLanes) {
    const RowSpans spans = spans_of(quads, lane, top, plane.columns * kBlockWidth);
    const Float row_depth = quads.depth[lane] + per_y * to_float(farthest_y + top);
    const int band = static_cast<int>(static_cast<unsigned>(top) / kLanes);
    const auto depth_in = [&](int column) __attribute__((always_inline)) {
      return max(row_depth + per_x * to_float(farthest_x + column * kBlockWidth),
                 quads.farthest[lane]);
    };
    const auto draw_edges = [&](int from, int to) __attribute__((always_inline)) {
      for (int column = from; column < to; ++column) {
        const int x = column * kBlockWidth;
        merge_into_block(plane, block_at(plane, column, band),
                         as_tiles(ones_from(spans.first - x) & ~ones_from(spans.end - x)),
                         depth_in(column));
      }
    };
    if (end_column - first_column <= 3) {
      draw_edges(first_column, end_column);
      continue;
    }

    const Mask is_empty = spans.first >= spans.end;
    const int touched = least_lane(select(is_empty, INT32_MAX, spans.first)) >> kBlockShift;
    const int end_touched = (kBlockWidth - 1 - least_lane(-spans.end & ~is_empty)) >> kBlockShift;
    const int filled =
        lesser((kBlockWidth - 1 - least_lane(-spans.first)) >> kBlockShift, end_touched);
    const int end_filled = least_lane(spans.end & ~is_empty) >> kBlockShift;
    if (end_filled <= filled) {
      draw_edges(touched, end_touched);
      continue;
    }
    draw_edges(touched, filled);
    for (int column = filled; column < end_filled; ++column) {
      float* const whole = plane.whole + block_at(plane, column, band);
      store(whole, max(load<Float>(whole), depth_in(column)));
    }
    draw_edges(end_filled, end_touched);
  }
}

inline void draw_pairs(const software::PairJob& job, const software::TilePlane& target,
                       software::PairList& to_clip) {
  const software::TilePlane plane = target;  // A copy, which no store can alias.
  to_clip.count = 0;
  // The buffer depends on the order of draws, so the second triangles wait for the whole piece
  // rather than for a group of lanes.
  software::PairList seconds;
  seconds.count = 0;
  for_each_quad(job, to_clip, seconds,
                [&](const ScreenQuads& quads, int lane)
                    __attribute__((always_inline)) { draw_quad(quads, lane, plane); });
  if (seconds.count == 0) return;
  store(seconds.pairs + seconds.count, Int{});
  software::PairList none;
  draw_pairs({job.grid, job.vertices, seconds.pairs, seconds.count, job.keep, 0}, target, none);
}

KERNEL_END
