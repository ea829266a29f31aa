#include <limits>

#include "libcull/analysis/causes/cause_finder.h"
#include "libcull/methods/hzb/occluder_choice.h"
#include "libcull/methods/recipe/setting.h"

namespace cull {
namespace {

constexpr int kNoBudget = std::numeric_limits<int>::max();

/// Whether the depth lacks what has come into view since the last frame.
bool relies_on_history(const Recipe& recipe, const Evidence& evidence) {
  if (!evidence.is_current) return true;
  const bool starts_from_history =
      uses_old_depth(recipe) ||
      (recipe.occluders.source == OccluderSource::last_visible && !filters_occluders(recipe));
  return starts_from_history && !recipe.schedule.final_test && recipe.occluders.bias == 0 &&
         recipe.occluders.slope_bias == 0;
}

}  // namespace

void CauseFinder::make_exact(MissedCause stage, Trial& trial) {
  Recipe& recipe = trial.recipe;
  if (stage == MissedCause::bypass) {
    recipe.bypass = {};
    trial.exempt = nullptr;
  } else if (stage == MissedCause::bias) {
    recipe = mended(recipe, stage);
    recipe.decision.bias = 0;
  } else if (stage == MissedCause::mip) {
    recipe = mended(recipe, stage);
    recipe.rect.square = recipe_->rect.square;
    recipe.pyramid = {};
    recipe.footprint.budget = kNoBudget;
  } else if (stage == MissedCause::occluders ||
             (outcome_->evidence && relies_on_history(*recipe_, *outcome_->evidence))) {
    trial.use_current(true_depth(), *frame_);
  }
}

void CauseFinder::blame_rect(Inquiry<MissedCause>& inquiry) {
  std::vector<uint32_t> untried;
  for (const uint32_t item : inquiry.open) {
    if (!boxes_tried_.contains(item)) untried.push_back(item);
  }
  if (!untried.empty()) {
    Trial trial;
    trial.recipe.decision.bias = 0;
    trial.recipe.footprint = {.kind = kernels::kFootprintOutline, .budget = kNoBudget};
    trial.use_current(true_depth(), *frame_);
    const std::vector<kernels::Trace> traces = run(trial, untried);
    for (size_t i = 0; i < untried.size(); ++i) {
      boxes_tried_.insert(untried[i]);
      if (traces[i].verdict != kernels::kVerdictDrawn) boxes_hidden_.insert(untried[i]);
    }
  }
  inquiry.settle([&](size_t i) {
    return boxes_hidden_.contains(inquiry.open[i]) ? std::optional(MissedCause::rect)
                                                   : std::nullopt;
  });
}

std::vector<MissedCause> CauseFinder::of_missed_culls(std::span<const uint32_t> items) {
  Inquiry<MissedCause> inquiry(items, MissedCause::bounds);
  hear_account(inquiry);
  if (inquiry.open.empty()) return inquiry.causes;

  // With no depth yet, as in a first frame, the test that was not made starts from the true one.
  const bool has_test = outcome_->evidence.has_value();
  const Evidence untested{.is_current = true, .exempt = ItemSet(frame_->items.count())};
  const Evidence& evidence = has_test ? *outcome_->evidence : untested;
  Trial trial = Trial::of(has_test ? *recipe_ : Recipe{.bounds = recipe_->bounds}, evidence);
  if (evidence.depth == nullptr) trial.use_current(true_depth(), *frame_);
  const std::vector<kernels::Trace> replayed = run(trial, inquiry.open);
  bool any_bypassed = false;
  inquiry.settle([&](size_t i) -> std::optional<MissedCause> {
    // The test does cull it, so an earlier draw, a hold or a late result kept it, or it never ran.
    if (replayed[i].verdict != kernels::kVerdictDrawn) {
      return has_test ? MissedCause::stale : MissedCause::bypass;
    }
    if (replayed[i].nearest_distance <= trial.lookup_view.near && evidence.is_current) {
      return MissedCause::bypass;
    }
    any_bypassed = any_bypassed || replayed[i].skip == kernels::kSkipBypass;
    return std::nullopt;
  });

  for (const MissedCause cause : {MissedCause::bypass, MissedCause::bias, MissedCause::stale,
                                  MissedCause::occluders, MissedCause::mip}) {
    if (inquiry.open.empty()) break;
    const Trial before = trial;
    make_exact(cause, trial);
    const bool is_same =
        trial.depth == before.depth && have_same_settings(trial.recipe, before.recipe);
    if (cause == MissedCause::bypass ? !any_bypassed : is_same) continue;
    const std::vector<kernels::Trace> traces = run(trial, inquiry.open);
    const bool is_current = evidence.is_current || cause >= MissedCause::stale;
    inquiry.settle([&](size_t i) -> std::optional<MissedCause> {
      if (traces[i].verdict != kernels::kVerdictDrawn) return cause;
      if (is_current && traces[i].skip == kernels::kSkipNearPlane) return MissedCause::bypass;
      return std::nullopt;
    });
  }
  blame_rect(inquiry);
  return inquiry.causes;
}

}  // namespace cull
