// Runs the reduce kernel along rows, a texel a lane.
#pragma once

#include "libcull/kernels/cpu_kernels.h"
#include "raster/lanes/memory.h"

KERNEL_BEGIN

struct Image {
  const int32_t* texels;
  int stride;
};

/// Always plane 0: the loops below combine a pixel's samples before they call the kernel.
KERNEL Int load_texel(const Image& image, Int x, Int y, int /*plane*/) {
  return gather(image.texels, y * image.stride + x);
}

KERNEL_END

#include "libcull/kernels/reduce.h"

KERNEL_BEGIN

/// The widest level: the widest viewport, padded.
inline constexpr int kWidestRow = 16384;

KERNEL bool is_plain(const ReduceAxis& axis, int ratio) {
  return axis.cover == kCoverExact && axis.numerator == ratio * axis.denominator &&
         axis.overlap == 0;
}

/// For the end of a row: a depth image that the caller owns has no padding after it.
KERNEL Int load_first(const int32_t* source, int count) {
  Int value{};
  __builtin_memcpy(&value, source, sizeof(int32_t) * count);
  return value;
}

/// Combines source rows into one, so that what remains for each texel is a span of that row.
KERNEL void combine_rows(const ReduceJob& job, int first_row, int last_row, int32_t* combined) {
  const PyramidParams& p = *job.params;
  const int width = p.levels[job.level].x.source_size;
  const int planes = job.level == 0 ? p.depth_samples : 1;
  const int32_t* so_far = job.source + int64_t{first_row} * job.source_stride;
  for (int plane = 0; plane < planes; ++plane) {
    for (int row = plane == 0 && first_row < last_row ? first_row + 1 : first_row; row <= last_row;
         ++row) {
      const int32_t* next =
          job.source + int64_t{plane} * p.depth_plane_size + int64_t{row} * job.source_stride;
      int x = 0;
      for (; x + kLanes <= width; x += kLanes) {
        store(combined + x, combine(p.reduction, load<Int>(so_far + x), load<Int>(next + x)));
      }
      if (x < width) {
        store(combined + x, combine(p.reduction, load_first(so_far + x, width - x),
                                    load_first(next + x, width - x)));
      }
      so_far = combined;
    }
  }
}

/// The farthest of each pair of columns in two rows. Returns how many of `count` texels it made:
/// whole lanes, or all of them if they are a whole row of `size`.
KERNEL int halve_rows(const int32_t* upper, const int32_t* lower, int count, int size,
                      int32_t* out) {
  const auto farthest = [](Int a, Int b) { return combine(kReduceFarthest, a, b); };
  const auto halve_at = [&](int x) {
    const Int left = farthest(load<Int>(upper + 2 * x), load<Int>(lower + 2 * x));
    const Int right =
        farthest(load<Int>(upper + 2 * x + kLanes), load<Int>(lower + 2 * x + kLanes));
    store(out + x, farthest(alternate_lanes<0>(left, right), alternate_lanes<1>(left, right)));
  };
  int x = 0;
  for (; x + kLanes <= count; x += kLanes) halve_at(x);
  if (x == count || count != size || count < kLanes) return x;
  halve_at(count - kLanes);
  return count;
}

KERNEL Span column_spans(const ReduceAxis& axis, int x) {
  return source_span(axis, min(lane_indices() + x, axis.size - 1));
}

inline void reduce_mip_rows(const ReduceJob& job) {
  const PyramidParams& p = *job.params;
  const Level& level = p.levels[job.level];
  const Image source{job.source, job.source_stride};
  const int whole_pairs = level.x.folds != 0 ? level.x.size - 1 : level.x.source_size / 2;
  alignas(64) int32_t combined[kWidestRow];
  for (int row = job.first_row; row < job.end_row; ++row) {
    const Span y = source_span(level.y, splat(row));
    int32_t* out = job.texels + level.offset + int64_t{row} * level.stride;
    int x = 0;
    if (p.reduction == kReduceFarthest && level.x.overlap != 0) {
      combine_rows(job, y.first[0], y.last[0], combined);
      x = halve_rows(combined, combined + 1, whole_pairs, level.x.size,
                     out);  // Two pairs that share a column.
    } else if (p.reduction == kReduceFarthest && y.last[0] - y.first[0] <= 1) {
      x = halve_rows(job.source + int64_t{y.first[0]} * job.source_stride,
                     job.source + int64_t{y.last[0]} * job.source_stride, whole_pairs, level.x.size,
                     out);
    }
    for (; x < level.x.size; x += kLanes) {
      store(out + x, mip_texel(p, source, column_spans(level.x, x), y));
    }
  }
}

inline void reduce_base_rows(const ReduceJob& job) {
  const PyramidParams& p = *job.params;
  const Level& level = p.levels[0];
  alignas(64) int32_t combined[kWidestRow];
  alignas(64) int32_t firsts[kWidestRow];
  alignas(64) int32_t lasts[kWidestRow];
  for (int x = 0; x < level.x.size; x += kLanes) {
    const Span columns = column_spans(level.x, x);
    store(firsts + x, columns.first);
    store(lasts + x, columns.last);
  }
  const int one_to_one = is_plain(level.x, 1) ? level.x.source_size - kLanes : -1;
  for (int row = job.first_row; row < job.end_row; ++row) {
    const Span y = source_span(level.y, splat(row));
    combine_rows(job, y.first[0], y.last[0], combined);
    int32_t* out = job.texels + level.offset + int64_t{row} * level.stride;
    for (int x = 0; x < level.x.size; x += kLanes) {
      const Span columns{load<Int>(firsts + x), load<Int>(lasts + x)};
      const Int depth = x <= one_to_one
                            ? load<Int>(combined + x)
                            : combine_over({combined, 0}, p.reduction, columns, {Int{}, Int{}}, 1);
      store(out + x, encode_base(p, depth, columns, y));
    }
  }
}

inline void reduce_rows(const ReduceJob& job) {
  if (job.level == 0) {
    reduce_base_rows(job);
  } else {
    reduce_mip_rows(job);
  }
}

KERNEL_END
