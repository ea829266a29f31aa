#include "libcull/analysis/causes/trial.h"

#include "libcull/backend/cpu/visibility.h"
#include "libcull/kernels/same_params.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"

namespace cull {

Trial Trial::of(const Recipe& recipe, const Evidence& evidence) {
  return {recipe,         evidence.depth,  evidence.depth_view, evidence.lookup_view,
          evidence.frame, &evidence.exempt};
}

void Trial::use_current(const raster::Target& current_depth, const FrameView& now) {
  depth = &current_depth;
  depth_view = lookup_view = now.view;
  frame = now.frame;
}

const CpuPyramid& TrialBench::pyramid_for(const Trial& trial) {
  const kernels::PyramidParams params = pyramid_params(trial.recipe, trial.depth_view, trial.frame);
  const auto fits = [&](const raster::Target* depth, const CpuPyramid* pyramid) {
    return depth == trial.depth && pyramid != nullptr &&
           kernels::are_same_params(pyramid->params(), params);
  };
  if (evidence_ != nullptr && fits(evidence_->depth, evidence_->pyramid))
    return *evidence_->pyramid;
  for (size_t i = 0; i < kKept; ++i) {
    if (fits(depths_[i], &pyramids_[i])) return pyramids_[i];
  }
  const size_t slot = next_++ % kKept;
  depths_[slot] = trial.depth;
  pyramids_[slot].build(*trial.depth, params);
  return pyramids_[slot];
}

std::vector<kernels::Trace> TrialBench::run(const FrameView& frame, const Trial& trial,
                                            std::span<const uint32_t> items) {
  if (items.empty()) return {};
  const PackedBounds bounds = pack_listed_bounds(
      trial.recipe, frame, trial.exempt != nullptr ? *trial.exempt : ItemSet(frame.items.count()),
      items);
  const ItemSet all = ItemSet::all(bounds.count());
  if (trial.depth == nullptr)
    return trace_test({frustum_params(trial.recipe, frame.view), nullptr, bounds, all});
  const CpuPyramid& pyramid = pyramid_for(trial);
  return trace_test(
      {occlusion_params(trial.recipe, frame.view, trial.lookup_view, pyramid.params()), &pyramid,
       bounds, all});
}

}  // namespace cull
