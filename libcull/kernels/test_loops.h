// Runs the test kernel over a set, an item a lane.
#pragma once

#include "libcull/kernels/cpu_kernels.h"
#include "raster/lanes/memory.h"

KERNEL_BEGIN

using Pyramid = PyramidView;

KERNEL Int pyramid_texel(const Pyramid& pyramid, Int level, Int x, Int y, Mask wanted) {
  const Int index = look_up_16(pyramid.offsets, level) + y * look_up_16(pyramid.strides, level) + x;
  // Few rectangles are small enough for level 0, and one array takes half the gathers of two.
  if (!any_lane(wanted && level == 0)) return gather(pyramid.texels, index, wanted, Int{});
  return gather_either(level == 0, pyramid.base, pyramid.texels, index, wanted);
}

KERNEL_END

#include "libcull/kernels/test_bound.h"

KERNEL_BEGIN

KERNEL Point load_point(const float* words) {
  return {load<Float>(words), load<Float>(words + kBoundsBlock),
          load<Float>(words + 2 * kBoundsBlock)};
}

KERNEL Trace trace_of(const Decision& d, int i) {
  return {d.verdict[i],
          d.skip[i],
          d.projection.x.low[i],
          d.projection.y.low[i],
          d.projection.x.high[i],
          d.projection.y.high[i],
          d.projection.nearest[i],
          d.columns.first[i],
          d.rows.first[i],
          d.columns.last[i],
          d.rows.last[i],
          d.level[i],
          d.reading.x.first[i],
          d.reading.y.first[i],
          d.reading.x.last[i],
          d.reading.y.last[i],
          d.nearness[i],
          d.reading.farthest[i],
          d.reading.texels[i]};
}

KERNEL int64_t test_words_with(const TestParams& p, const TestJob& job, Trace* traces) {
  int64_t texels_read = 0;
  for (int word = job.first_word; word < job.end_word; ++word) {
    uint32_t low_bits = ~0U;  // All outside, to begin with.
    uint32_t high_bits = 0;
    Int reads{};
    for (int bit = 0; bit < 32; bit += kLanes) {
      const uint32_t wanted = (job.wanted[word] >> bit) & ((1U << kLanes) - 1);
      if (wanted == 0) continue;
      const int64_t item = int64_t{word} * 32 + bit;
      const float* words =
          job.bounds + item / kBoundsBlock * (kBoundsBlock * kBoundsWords) + item % kBoundsBlock;
      const Bound bound{load_point(words), load_point(words + 3 * kBoundsBlock),
                        load_point(words + 6 * kBoundsBlock), load_point(words + 9 * kBoundsBlock)};
      const Int flags = load<Int>(words + kBoundsFlagsWord * kBoundsBlock);
      const Decision decision = test_bound(p, *job.pyramid, bound, flags, mask_of_bits(wanted));
      low_bits ^= lane_bits((decision.verdict & 1) == 0) << bit;
      high_bits |= lane_bits((decision.verdict & 2) != 0) << bit;
      reads += decision.reading.texels;
      if (traces != nullptr) {
        for (int lane = 0; lane < kLanes; ++lane) traces[item + lane] = trace_of(decision, lane);
      }
    }
    job.verdict_planes[0][word] = low_bits;
    job.verdict_planes[1][word] = high_bits;
    job.verdict_planes[kDrawnPlane][word] = ~(low_bits | high_bits);
    for (int lane = 0; lane < kLanes; ++lane) texels_read += reads[lane];
  }
  return texels_read;
}

/// Visits the choices between pieces of code that most recipes make alike, with their usual values.
template <class Params, class Visit>
KERNEL void for_usual_choices(Params& p, const Visit& visit) {
  visit(p.tests_occlusion, 1);
  visit(p.shape, kShapeBox);
  visit(p.depth_measure, kMeasureNearest);
  visit(p.near_rule, kNearKeep);
  visit(p.square, 0);
  visit(p.bias_unit, kBiasRelative);
  visit(p.drop_distance, 0.0F);
  visit(p.drop_size, 0.0F);
  visit(p.optics.divides, 1);
  visit(p.optics.depth_is_linear, 0);
  visit(p.lookup.encoding, kEncodingReverse);
  visit(p.lookup.sizes_round_up, 1);
  visit(p.lookup.rect, kRectSamples);
  visit(p.lookup.address, kAddressShift);
  visit(p.lookup.mip_rule, kMipFit);
  visit(p.lookup.mip_fit, 2);
  visit(p.lookup.footprint, kFootprintCorners);
  visit(p.lookup.filtering, kFilterPoint);
  visit(p.lookup.refine_levels, 0);
}

/// The same kernel with those choices as constants, so that the compiler drops the other cases.
[[gnu::noinline]] inline int64_t test_words_as_usual(const TestJob& job) {
  TestParams params = *job.params;
  for_usual_choices(params, [](auto& choice, auto usual) { choice = usual; });
  return test_words_with(params, job, nullptr);
}

inline int64_t test_words(const TestJob& job) {
  bool is_usual = job.traces == nullptr;
  for_usual_choices(*job.params, [&](auto choice, auto usual) { is_usual &= choice == usual; });
  if (is_usual) return test_words_as_usual(job);
  const TestParams params = *job.params;  // A copy, which no store can alias.
  return test_words_with(params, job, job.traces);
}

KERNEL_END
