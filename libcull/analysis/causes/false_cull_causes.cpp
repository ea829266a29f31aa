#include <algorithm>
#include <limits>

#include "libcull/analysis/causes/cause_finder.h"
#include "libcull/backend/raster_box.h"
#include "libcull/methods/recipe/setting.h"

namespace cull {

void CauseFinder::make_exact(FalseCause stage, Trial& trial) {
  const Evidence& evidence = *outcome_->evidence;
  Recipe& recipe = trial.recipe;
  if (stage == FalseCause::footprint) {
    // Exactly the rectangle. A coarser level would be safe too, but could take in some sky by
    // chance, and so get the blame for the error of a later stage.
    recipe.rect.padding = std::max(recipe.rect.padding, 0.0);
    recipe.rect.address = kernels::kAddressShift;
    if (recipe.footprint.kind >= kernels::kFootprintQuadtree) return;
    recipe.mip = {.rule = kernels::kMipBase};
    recipe.footprint = {.kind = kernels::kFootprintWhole,
                        .budget = std::numeric_limits<int>::max()};
    return;
  }
  recipe = mended(recipe, stage);
  if (stage == FalseCause::rounding) {
    recipe.pyramid.storage = kernels::kStorageF32;
    trial.depth = evidence.precise_depth;
  }
  if (stage == FalseCause::occluder) trial.depth = evidence.faithful_depth;
  if (stage == FalseCause::stale && !evidence.is_current) trial.use_current(true_depth(), *frame_);
}

// Where rays and the rasterizer disagree on an edge, an item can be behind an occluder by any exact
// test, and be lost only because that occluder is culled too.
void CauseFinder::blame_lost_occluders(Inquiry<FalseCause>& inquiry, const Trial& trial,
                                       FalseCause cause) {
  if (inquiry.open.empty()) return;
  const std::vector<uint32_t> culled =
      (outcome_->evidence->occluders - outcome_->verdicts.drawn).to_list();
  const std::vector<kernels::Trace> traces = run(trial, culled);
  const RasterBoxes boxes(*frame_);
  std::vector<ScreenBox> restored;
  for (size_t i = 0; i < culled.size(); ++i) {
    if (traces[i].verdict != kernels::kVerdictDrawn) continue;
    if (const std::optional<ScreenBox> box = boxes.of(culled[i])) restored.push_back(*box);
  }
  inquiry.settle([&](size_t i) {
    const std::optional<ScreenBox> own = boxes.of(inquiry.open[i]);
    const auto overlaps = [&](const ScreenBox& box) { return own && box.overlaps(*own); };
    return std::ranges::any_of(restored, overlaps) ? std::optional(cause) : std::nullopt;
  });
}

std::vector<FalseCause> CauseFinder::of_false_culls(std::span<const uint32_t> items) {
  Inquiry<FalseCause> inquiry(items, FalseCause::unjustified);
  inquiry.settle([&](size_t i) -> std::optional<FalseCause> {
    if (outcome_->overflowed.contains(inquiry.open[i])) return FalseCause::overflow;
    if (outcome_->mismapped.contains(inquiry.open[i])) return FalseCause::mapping;
    return std::nullopt;
  });
  hear_account(inquiry);
  if (inquiry.open.empty()) return inquiry.causes;

  const bool has_depth = outcome_->evidence && outcome_->evidence->depth != nullptr;
  Trial trial = has_depth ? Trial::of(*recipe_, *outcome_->evidence) : Trial{*recipe_};
  if (!has_depth) trial.recipe.method = Method::frustum;
  // A result from an earlier frame can be wrong because the item itself has moved since.
  if (has_depth && !outcome_->evidence->is_current)
    blame_flips(inquiry, trial, FalseCause::stale, true);

  std::vector<std::pair<FalseCause, Trial>> tried;
  for (int stage = static_cast<int>(FalseCause::compare);
       stage <= static_cast<int>(FalseCause::stale) && !inquiry.open.empty(); ++stage) {
    const auto cause = static_cast<FalseCause>(stage);
    const Trial before = trial;
    if (has_depth) {
      make_exact(cause, trial);
    } else {
      trial.recipe = mended(trial.recipe, cause);
    }
    if (trial.depth == before.depth && have_same_settings(trial.recipe, before.recipe)) continue;
    blame_flips(inquiry, trial, cause, true);
    tried.emplace_back(cause, trial);
  }
  if (has_depth) {
    for (const auto& [cause, each] : tried) blame_lost_occluders(inquiry, each, cause);
  }
  return inquiry.causes;
}

}  // namespace cull
