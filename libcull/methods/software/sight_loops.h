// From boxes to rectangles on screen, with the pyramid test's own arithmetic and error bounds.
#pragma once

#include "libcull/kernels/test_loops.h"
#include "libcull/methods/software/software_kernels.h"

KERNEL_BEGIN

KERNEL void store_span(const LookupAxis& axis, const Extent& extent, Float margin, Mask is_whole,
                       int32_t* first, int32_t* last) {
  const auto pixels = static_cast<float>(axis.pixels);
  const Float low = clamp(extent.low - margin - axis.last_sample, 0.0F, pixels);
  const Float high = clamp(extent.high + margin - axis.first_sample, -1.0F, pixels - 1);
  store(first, select(is_whole, 0, ceil_to_int(low)));
  store(last, select(is_whole, axis.pixels - 1, floor_to_int(high)));
}

/// `lost` is the size of any larger numbers that the bound's centre was rounded from.
KERNEL void see_bounds(const TestParams& p, const Bound& bound, float lost, Mask wanted,
                       bool needs_sights, int first, software::Sights& sights) {
  if (p.shape != kShapeBox || p.near_rule != kNearKeep) __builtin_unreachable();
  const Float reach = farthest_reach(bound) + lost;
  const Mask usable = is_usable(reach);
  const Float slack = 2 * slack_of(p, reach);  // These bounds are rounded once or twice more.
  const Mask inside = (wanted & ~usable) | touches_frustum(p, bound, slack, wanted & usable);
  sights.inside |= lane_bits(inside) << first;
  if (!needs_sights || !any_lane(inside)) return;

  const Projection seen = project(p, to_view(p, bound));
  const Mask is_whole = ~usable | (seen.nearest - slack <= p.optics.near_distance);
  const Float margin = margin_of(p, seen.nearest, slack);
  store_span(p.lookup.x, seen.x, margin, is_whole, sights.left + first, sights.right + first);
  store_span(p.lookup.y, seen.y, margin, is_whole, sights.top + first, sights.bottom + first);
  const Float depth =
      encode_distance(p.optics, kEncodingReverse, biased_distance(p, seen.nearest, slack));
  store(sights.depth + first, select(is_whole, software::kBeforeAll, max(depth, 0.0F)));
  const Mask on_screen = (min(seen.x.low, seen.y.low) >= 0) &
                         (seen.x.high <= static_cast<float>(p.lookup.x.pixels)) &
                         (seen.y.high <= static_cast<float>(p.lookup.y.pixels));
  constexpr int kPlanesWithoutFar = 5;
  if (p.plane_count == kPlanesWithoutFar)
    sights.contained |= lane_bits(on_screen & ~is_whole) << first;
}

KERNEL Point load_rows(const float* words, int64_t stride) {
  return {load<Float>(words), load<Float>(words + stride), load<Float>(words + 2 * stride)};
}

KERNEL Point every_lane_at(const float (&point)[3]) {
  return {splat(point[0]), splat(point[1]), splat(point[2])};
}

inline void see_boxes(const TestParams& params, const software::BoxJob& job,
                      software::Sights& sights) {
  sights.inside = sights.contained = 0;
  const Point origin = every_lane_at(job.origin);
  for (int first = 0; first < job.count; first += kLanes) {
    const auto point = [&](int row) __attribute__((always_inline)) {
      return load_rows(job.boxes->words[row] + first, software::kBoxes);
    };
    see_bounds(params, {plus(point(0), origin), point(3), point(6), point(9)}, magnitude(origin)[0],
               lane_indices() < job.count - first, job.needs_sights, first, sights);
  }
}

inline void see_pieces(const TestParams& params, const software::PieceJob& job,
                       software::Sights& sights) {
  sights.inside = sights.contained = 0;
  const software::PiecePlacement& placement = *job.placement;
  const Point origin = every_lane_at(placement.origin);
  for (int first = 0; first < job.count; first += kLanes) {
    const auto row = [&](int64_t index) { return job.table + index * job.stride + first; };
    const Point low = minus(load_rows(row(software::kLowRow), job.stride), origin);
    const Point high = minus(load_rows(row(software::kHighRow), job.stride), origin);
    const Point centre = times(plus(low, high), splat(0.5F));
    const Point half = times(minus(high, low), splat(0.5F));
    Mask wanted = lane_indices() < job.count - first;
    if (placement.drops_backs) {
      // From the eye, every point of the box lies within the cone that sees only backs.
      const Point axis = load_rows(row(software::kAxisRow), job.stride);
      const Float least = dot_product(axis, centre) -
                          absolute_sum(axis.x * half.x, axis.y * half.y, axis.z * half.z);
      const Point corner{abs(centre.x) + half.x, abs(centre.y) + half.y, abs(centre.z) + half.z};
      const Float sine = load<Float>(row(software::kSineRow));
      wanted &= ~((least > 0) & (least * least > sine * sine * dot_product(corner, corner)));
    }
    const Point x = every_lane_at(placement.linear[0]);
    const Point y = every_lane_at(placement.linear[1]);
    const Point z = every_lane_at(placement.linear[2]);
    const Point placed = plus(plus(times(x, centre.x), times(y, centre.y)),
                              plus(times(z, centre.z), every_lane_at(placement.residual)));
    see_bounds(params, {placed, times(x, half.x), times(y, half.y), times(z, half.z)}, 0, wanted,
               true, first, sights);
  }
}

KERNEL_END
