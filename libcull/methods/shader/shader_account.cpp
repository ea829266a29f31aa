#include "libcull/methods/shader/shader_account.h"

#include <limits>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/inquiry.h"

namespace cull {

void ShaderAccount::begin_frame(const Outcome& outcome, ShaderPyramid& last_pyramid) {
  evidence_ = outcome.evidence.value_or(Evidence{});
  verdicts_ = outcome.verdicts;
  first_draws_ = outcome.first_draws;
  overflowed_ = outcome.overflowed;
  last_pyramid_ = &last_pyramid;
}

ShaderPyramid& ShaderAccount::tested_pyramid() {
  if (rig_.recipe().schedule.latency == 0) return *last_pyramid_;
  rig_.reduce(rebuilt_, *evidence_.depth, evidence_.depth_view, evidence_.frame);
  return rebuilt_;
}

ShaderPyramid& ShaderAccount::blank_pyramid() {
  scratch_.build(rig_.recipe(), *evidence_.depth, evidence_.depth_view);
  return scratch_;
}

std::vector<MissedCause> ShaderAccount::of_missed_culls(std::span<const uint32_t> items,
                                                        Hindsight& hindsight) {
  const Recipe& recipe = rig_.recipe();
  const FrameView& frame = hindsight.frame();
  Inquiry<MissedCause> inquiry(items, MissedCause::bounds);
  const auto drawn = [&](const View& lookup, ShaderPyramid& pyramid, float distance_scale = 1) {
    if (inquiry.open.empty()) return ItemSet();
    return rig_.drawn_at_rest(
        {frame.view, lookup, pyramid, listed_bounds(recipe, frame, inquiry.open, distance_scale)});
  };
  const auto blame = [&](MissedCause cause, const ItemSet& places, bool if_inside) {
    inquiry.settle([&](size_t i) {
      return places.contains(i) == if_inside ? std::optional(cause) : std::nullopt;
    });
  };

  inquiry.settle([&](size_t i) {
    return evidence_.exempt.contains(inquiry.open[i]) ? std::optional(MissedCause::bypass)
                                                      : std::nullopt;
  });
  const raster::Target& true_depth = hindsight.true_depth();
  if (const std::pair sizes(frame.view.size, frame.view.texture_size); sizes != wall_sizes_) {
    wall_.build(recipe, true_depth, frame.view);
    wall_.paint([wall = wall_.wall()](int, int, int) { return wall; });
    wall_sizes_ = sizes;
  }
  blame(MissedCause::bypass, drawn(frame.view, wall_), true);

  ShaderPyramid* pyramid = evidence_.depth == nullptr ? nullptr : &tested_pyramid();
  // The test does cull it, so an earlier draw, a hold or a late result kept it.
  if (pyramid != nullptr) blame(MissedCause::stale, drawn(evidence_.lookup_view, *pyramid), false);
  if (pyramid == nullptr || evidence_.depth != &true_depth || !evidence_.is_current) {
    rig_.reduce(*(pyramid = &scratch_), true_depth, frame.view, frame.frame);
    const bool remembers =
        uses_old_depth(recipe) || recipe.occluders.source == OccluderSource::last_visible;
    const bool is_stale = !evidence_.is_current || (remembers && !recipe.schedule.final_test);
    blame(is_stale ? MissedCause::stale : MissedCause::occluders, drawn(frame.view, *pyramid),
          false);
  }

  // Only what the exact rectangle hides can be put down to the shader's bias or its texels.
  Recipe exact = exact_test_of(recipe);
  exact.mip = {};
  exact.footprint.kind = kernels::kFootprintQuadtree;
  CpuPyramid reference;
  reference.build(true_depth, pyramid_params(exact, frame.view));
  const PackedBounds bounds = listed_bounds(recipe, frame, inquiry.open);
  const ItemSet rect_hidden =
      run_test({occlusion_params(exact, frame.view, frame.view, reference.params()), &reference,
                bounds, ItemSet::all(bounds.count())})
          .verdicts.occluded();
  const ItemSet drawn_farther = drawn(frame.view, *pyramid, 1.001F);
  inquiry.settle([&](size_t i) -> std::optional<MissedCause> {
    if (!rect_hidden.contains(i)) return std::nullopt;
    return drawn_farther.contains(i) ? MissedCause::mip : MissedCause::bias;
  });
  const ItemSet box_hidden = hindsight.hidden_boxes(inquiry.open);
  inquiry.settle([&](size_t i) {
    return box_hidden.contains(inquiry.open[i]) ? std::optional(MissedCause::rect) : std::nullopt;
  });
  return inquiry.causes;
}

PackedBounds listed_bounds(const Recipe& recipe, const FrameView& frame,
                           std::span<const uint32_t> items, float distance_scale) {
  PackedBounds bounds = pack_listed_bounds(recipe, frame, ItemSet(frame.items.count()), items);
  for (uint32_t place = 0; distance_scale != 1 && place < bounds.count(); ++place) {
    BoundWords words = bounds.bound(place);
    if (frame.view.orthographic) {
      const Eigen::Vector3f axis = frame.view.axes.col(2).cast<float>();
      Eigen::Map<Eigen::Vector3f> centre(words.data());
      centre += axis * (axis.dot(centre) * (distance_scale - 1));
    } else {
      for (float& word : words) word *= distance_scale;
    }
    bounds.set(place, words, kernels::kFlagPresent);
  }
  return bounds;
}

Recipe exact_test_of(const Recipe& recipe) {
  Recipe exact{.bounds = recipe.bounds};
  exact.bounds.depth = kernels::kMeasureNearest;
  if (exact.bounds.shape == BoundShape::rough_sphere) exact.bounds.shape = BoundShape::sphere;
  exact.decision.bias = 0;
  exact.mip.rule = kernels::kMipBase;
  exact.footprint = {.kind = kernels::kFootprintWhole, .budget = std::numeric_limits<int>::max()};
  return exact;
}

}  // namespace cull
