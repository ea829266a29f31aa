#include <algorithm>
#include <map>

#include "libcull/analysis/explain/explanation.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

WorldBound world_bound(const JudgedView& judged, uint32_t item) {
  const FrameView& frame = judged.frame;
  const BoundWords words =
      pack_listed_bounds(judged.recipe, frame, ItemSet(frame.items.count()), {&item, 1}).bound(0);
  const Eigen::Matrix<double, 3, 4> bound =
      Eigen::Map<const Eigen::Matrix<float, 3, 4>>(words.data()).cast<double>();
  return {frame.view.eye + bound.col(0), 2 * bound.rightCols<3>().colwise().norm().transpose()};
}

std::vector<Cover> largest_first(const std::map<uint32_t, uint64_t>& samples_by_object) {
  std::vector<Cover> covers;
  covers.reserve(samples_by_object.size());
  for (const auto& [object, samples] : samples_by_object) covers.push_back({object, samples});
  std::ranges::stable_sort(covers, std::greater(), &Cover::samples);
  return covers;
}

std::vector<Cover> occluders_in(const Trial& trial, const TestSteps& steps, const Items& items) {
  if (!trial.depth->has_ids()) return {};
  const kernels::Trace& trace = steps.trace;
  // A tie can cull, so one within rounding counts. A radial depth is not along the view axis, as
  // the image's are, so there the bound's own depth serves, and the item must not match it.
  constexpr double kRounding = 1e-6;
  const double limit = trial.recipe.depth.encoding == kernels::kEncodingRadial
                           ? trace.nearest_distance * (1 - kRounding)
                           : steps.item_depth().distance * (1 + kRounding);
  std::map<uint32_t, uint64_t> samples;
  for (int sample = 0; sample < trial.depth_view.samples; ++sample) {
    for (int y = trace.first_row; y <= trace.last_row; ++y) {
      for (int x = trace.first_column; x <= trace.last_column; ++x) {
        const uint32_t owner = trial.depth->id(x, y, sample);
        if (owner == raster::kNoId) continue;
        if (distance_of(trial.depth_view, trial.depth->depth(x, y, sample)) > limit) continue;
        ++samples[items.object_of(owner)];
      }
    }
  }
  return largest_first(samples);
}

std::vector<Cover> seen_instead(const JudgedView& judged, uint32_t item) {
  const raster::Viewport viewport = viewport_of(judged.frame.view);
  std::vector<bool> is_counted(size_t{1} * viewport.width * viewport.height * viewport.samples);
  std::map<uint32_t, uint64_t> samples;
  raster::for_each_fragment(judged.frame.draw_of(item), viewport, [&](const raster::Fragment& f) {
    const size_t place = (size_t{1} * f.sample * viewport.height + f.y) * viewport.width + f.x;
    if (is_counted[place]) return;
    is_counted[place] = true;
    const uint32_t seen = judged.truth.opaque_at(f.x, f.y, f.sample);
    if (seen == kNoItem || judged.truth.sees(item, f.x, f.y, f.sample)) return;
    ++samples[judged.frame.items.object_of(seen)];
  });
  return largest_first(samples);
}

/// The middle one of the samples that see the item.
std::optional<SamplePlace> seen_sample(const JudgedView& judged, uint32_t item) {
  const View& view = judged.frame.view;
  uint32_t to_skip = judged.truth.pixels(item) / 2;
  for (int y = 0; y < view.size.height && judged.truth.is_visible(item); ++y) {
    for (int x = 0; x < view.size.width; ++x) {
      for (int sample = 0; sample < view.samples; ++sample) {
        if (!judged.truth.sees(item, x, y, sample) || to_skip-- > 0) continue;
        return SamplePlace{static_cast<uint16_t>(x), static_cast<uint16_t>(y),
                           static_cast<uint8_t>(sample)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Explanation explain_item(const JudgedView& judged, uint32_t item) {
  const FrameView& frame = judged.frame;
  const Outcome& outcome = judged.outcome;
  const Trial trial =
      outcome.evidence ? Trial::of(judged.recipe, *outcome.evidence) : Trial{judged.recipe};
  TrialBench bench;
  const kernels::Trace trace = bench.run(frame, trial, {&item, 1}).front();
  Explanation explanation{.recipe = judged.recipe,
                          .frame = frame.frame,
                          .view_index = judged.view_index,
                          .view = frame.view,
                          .item = item,
                          .ruling = find_ruling(judged, item, trial, trace),
                          .is_first_draw = outcome.first_draws.contains(item),
                          .is_second_draw = outcome.second_draws.contains(item),
                          .standing = item_standing(judged, item),
                          .drawn = outcome.verdicts.drawn};
  if (explanation.ruling.phase == Phase::absent) return explanation;

  const FalseCull* false_cull = judged.judgement.false_cull_of(item);
  explanation.bound = world_bound(judged, item);
  explanation.covered_by = seen_instead(judged, item);
  explanation.witness = false_cull != nullptr ? false_cull->witness() : seen_sample(judged, item);
  if (false_cull != nullptr) explanation.lost = false_cull->lost;
  if (explanation.ruling.phase == Phase::told) {
    explanation.story = outcome.account->story_of(item, frame);
    explanation.ruling.reason = explanation.story->reason;
    return explanation;
  }
  if (trial.depth == nullptr || !was_tested(trace)) return explanation;

  const TestSteps& steps =
      explanation.test.emplace(retrace_test(frame, trial, item, false_cull, bench));
  if (trace.verdict == kernels::kVerdictOccluded) {
    explanation.occluders = occluders_in(trial, steps, frame.items);
  }
  return explanation;
}

}  // namespace cull
