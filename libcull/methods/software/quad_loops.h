// Sets up pairs of triangles, a pair a lane. Where a pair is convex on screen it is drawn as one
// quad, which covers just the samples that its triangles do and saves the diagonal.
#pragma once

#include "libcull/methods/software/software_kernels.h"
#include "raster/lanes/quads.h"
#include "raster/setup_kernel.h"

KERNEL_BEGIN

/// Convex and clockwise on screen. A triangle has one corner twice.
struct ScreenQuads {
  Int x[4];  ///< In subpixels.
  Int y[4];
  Int left;  ///< The pixels that it may cover, on screen.
  Int right;
  Int top;
  Int bottom;
  Int end_row;  ///< Past the last row that it covers, on screen or not.

  // In row r an edge crosses at (r - row) * slope + column - 1/2, in pixels. Each edge bounds one
  // side; its column on the other is out of reach.
  Float row[4];
  Float slope[4];
  Float left_column[4];
  Float right_column[4];
  Float doubt;  ///< How far rounding can move a crossing.

  // At no pixel is the rasterizer's depth farther than this plane's, measured from (left, top).
  Float depth;
  Float depth_per_x;
  Float depth_per_y;
  Float farthest;
};

KERNEL Float in_pixels(Int subpixels) {
  return to_float(subpixels) * (1.0F / kSubpixels);
}

KERNEL Float least_of(const Float (&values)[4]) {
  return min(min(values[0], values[1]), min(values[2], values[3]));
}

KERNEL Float most_of(const Float (&values)[4]) {
  return max(max(values[0], values[1]), max(values[2], values[3]));
}

KERNEL void set_up_edges(ScreenQuads& quads) {
  constexpr float kOutOfReach = 1e30F;
  Float x[4];
  UNROLL for (int i = 0; i < 4; ++i) {
    const Int run = quads.x[(i + 1) % 4] - quads.x[i];
    const Int fall = quads.y[(i + 1) % 4] - quads.y[i];
    x[i] = in_pixels(quads.x[i]) + 0.5F;
    quads.row[i] = in_pixels(quads.y[i]);
    quads.slope[i] = to_float(run) / select(fall == 0, 1.0F, to_float(fall));
    quads.left_column[i] = select(fall < 0, x[i], -kOutOfReach);
    quads.right_column[i] = select(fall > 0, x[i], kOutOfReach);
  }
  // The slope and the product each round by 2^-24 of the width, and the sum by that of itself.
  const Float low = least_of(x);
  const Float high = most_of(x);
  quads.doubt = (2 * (high - low) + max(abs(low), abs(high)) + 1) * 0x1.2p-24F;
}

/// Any gradient will do, since the plane is then moved back behind every corner.
KERNEL void set_up_depth(const ScreenVertex (&v)[4], ScreenQuads& quads) {
  Float x[4];
  Float y[4];
  Float depth[4];
  UNROLL for (int i = 0; i < 4; ++i) {
    x[i] = in_pixels(v[i].x - quads.left * kSubpixels);
    y[i] = in_pixels(v[i].y - quads.top * kSubpixels);
    depth[i] = v[i].depth;
  }
  const Float area = (x[2] - x[0]) * (y[3] - y[1]) - (x[3] - x[1]) * (y[2] - y[0]);
  const Float inverse = 1.0F / max(area, 1e-3F);
  const Float first_rise = (depth[2] - depth[0]) * inverse;
  const Float second_rise = (depth[3] - depth[1]) * inverse;
  quads.depth_per_x = first_rise * (y[3] - y[1]) - second_rise * (y[2] - y[0]);
  quads.depth_per_y = second_rise * (x[2] - x[0]) - first_rise * (x[3] - x[1]);
  quads.farthest = least_of(depth);
  UNROLL for (int i = 0; i < 4; ++i) {
    depth[i] -= quads.depth_per_x * x[i] + quads.depth_per_y * y[i];
  }
  // Here and in the rasterizer, a dozen roundings of 2^-24 of the largest terms.
  const Float terms = abs(quads.depth_per_x) * (most_of(x) - least_of(x)) +
                      abs(quads.depth_per_y) * (most_of(y) - least_of(y));
  quads.depth = least_of(depth) - terms * 0x1p-20F;
}

/// Sets up the `wanted` lanes, and returns those that may cover a sample.
KERNEL uint32_t set_up_quads(const SampleGrid& grid, const ScreenVertex (&corners)[4],
                             Mask is_clockwise, Mask wanted, ScreenQuads& quads) {
  const ScreenVertex v[4] = {corners[0], select_vertex(is_clockwise, corners[1], corners[3]),
                             corners[2], select_vertex(is_clockwise, corners[3], corners[1])};
  UNROLL for (int i = 0; i < 4; ++i) {
    quads.x[i] = v[i].x;
    quads.y[i] = v[i].y;
  }
  // By the top-left rule, a sample on the lowest or the rightmost point is not covered.
  const auto pixel_from = [](Int subpixels) {
    return (subpixels + (kSubpixels - 1)) >> kSubpixelBits;
  };
  quads.end_row = pixel_from(max(max(v[0].y, v[1].y), max(v[2].y, v[3].y)));
  quads.left = max(pixel_from(min(min(v[0].x, v[1].x), min(v[2].x, v[3].x))), 0);
  quads.top = max(pixel_from(min(min(v[0].y, v[1].y), min(v[2].y, v[3].y))), 0);
  quads.right = min(pixel_from(max(max(v[0].x, v[1].x), max(v[2].x, v[3].x))), grid.width) - 1;
  quads.bottom = min(quads.end_row, grid.height) - 1;
  const uint32_t lanes =
      lane_bits(wanted & (quads.left <= quads.right) & (quads.top <= quads.bottom));
  if (lanes == 0) return 0;
  set_up_edges(quads);
  set_up_depth(v, quads);
  return lanes;
}

/// Calls `visit(quads, lane)` for each pair, in order, but for those added to `to_clip`. Where a
/// pair folds or is hollow, its second triangle is added to `seconds`.
template <class Visit>
KERNEL void for_each_quad(const software::PairJob& job, software::PairList& to_clip,
                          software::PairList& seconds, const Visit& visit) {
  const auto is_facing = [&](Float area) {
    return (every_lane((job.keep & kKeepCounterClockwise) != 0) & (area < 0)) |
           (every_lane((job.keep & kKeepClockwise) != 0) & (area > 0));
  };
  for (int first = 0; first < job.pair_count; first += kLanes) {
    ScreenVertex v[4];
    Int all = splat(-1);
    Int any = splat(0);
    UNROLL for (int k = 0; k < 4; ++k) {
      const Quads corner = load_quads([&](int lane) {
        return job.vertices->screen[raster::corner_of(job.pairs[first + lane], k)];
      });
      v[k] = {corner.words[0], corner.words[1], from_bits(corner.words[2])};
      all &= corner.words[3];
      any |= corner.words[3];
    }
    Mask live = lane_indices() < job.pair_count - first;
    if (job.cutting_planes != 0) {
      live &= all == 0;
      const Mask cut = live & ((any & job.cutting_planes) != 0);
      for (uint32_t lanes = lane_bits(cut); lanes != 0; lanes &= lanes - 1) {
        to_clip.pairs[to_clip.count++] = job.pairs[first + __builtin_ctz(lanes)];
      }
      live &= ~cut;
    }
    const Float first_area = doubled_area(v[0], v[1], v[2]);
    const Float second_area = doubled_area(v[0], v[2], v[3]);
    const Mask has_first = live & is_facing(first_area);
    const Mask has_second = live & is_facing(second_area);
    if (!any_lane(has_first | has_second)) continue;
    const Mask is_quad = has_first & (first_area * second_area > 0) &
                         (first_area * doubled_area(v[0], v[1], v[3]) >= 0) &
                         (first_area * doubled_area(v[1], v[2], v[3]) >= 0);

    const Mask takes_second = is_quad | (has_second & ~has_first);
    for (uint32_t lanes = lane_bits(has_second & ~takes_second); lanes != 0; lanes &= lanes - 1) {
      const auto corner = [&](int k) {
        return raster::corner_of(job.pairs[first + __builtin_ctz(lanes)], k);
      };
      seconds.pairs[seconds.count++] =
          software::pack_pair(corner(0), corner(2), corner(3), corner(3));
    }
    ScreenQuads quads;
    uint32_t lanes = set_up_quads(
        *job.grid,
        {v[0], select_vertex(has_first, v[1], v[2]), v[2], select_vertex(takes_second, v[3], v[2])},
        select(has_first, first_area, second_area) > 0, has_first | has_second, quads);
    for (; lanes != 0; lanes &= lanes - 1) visit(quads, __builtin_ctz(lanes));
  }
}

KERNEL_END
