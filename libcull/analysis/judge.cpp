#include "libcull/analysis/judge.h"

#include <algorithm>

#include "libcull/analysis/stand_in_cover.h"
#include "libcull/methods/reference_frustum.h"

namespace cull {
namespace {

template <class Error>
const Error* find_by_item(const std::vector<Error>& errors, uint32_t item) {
  const auto found = std::ranges::lower_bound(errors, item, {}, &Error::item);
  return found != errors.end() && found->item == item ? &*found : nullptr;
}

template <class Error>
std::vector<uint32_t> items_of(const std::vector<Error>& errors) {
  std::vector<uint32_t> items(errors.size());
  std::ranges::transform(errors, items.begin(), &Error::item);
  return items;
}

template <class Error, class Cause>
void set_causes(std::vector<Error>& errors, const std::vector<Cause>& causes) {
  for (size_t i = 0; i < errors.size(); ++i) errors[i].cause = causes[i];
}

}  // namespace

const FalseCull* Judgement::false_cull_of(uint32_t item) const {
  return find_by_item(false_culls, item);
}

const MissedCull* Judgement::missed_cull_of(uint32_t item) const {
  return find_by_item(missed_culls, item);
}

void Judge::begin_view(const FrameView& frame, const Truth& truth,
                       const raster::Target* true_depth) {
  view_ = &frame.view;
  losses_.begin_view(frame, truth);
  visible_ =
      ItemSet::where(frame.items.count(), [&](uint32_t item) { return truth.is_visible(item); });
  in_frustum_ = visible_ | in_reference_frustum(frame);
  causes_.begin_view(frame, visible_, true_depth);
}

Judgement Judge::judge(const Recipe& recipe, const Outcome& outcome) {
  const Verdicts& verdicts = outcome.verdicts;
  Judgement judgement{.marginal = visible_ - verdicts.drawn - verdicts.dropped()};
  const std::vector<uint32_t> suspects = judgement.marginal.to_list();
  std::vector<std::vector<SamplePlace>> samples = losses_.find(suspects, verdicts.drawn);
  for (size_t i = 0; i < suspects.size(); ++i) {
    erase_under_stand_in(outcome, suspects[i], *view_, samples[i]);
    if (samples[i].empty()) continue;
    judgement.false_culls.push_back({suspects[i], FalseCause::unjustified, std::move(samples[i])});
    judgement.marginal.erase(suspects[i]);
  }
  (verdicts.drawn - visible_).for_each([&](uint32_t item) {
    judgement.missed_culls.push_back({item, MissedCause::bounds});
  });
  if (finds_causes_) find_causes(recipe, outcome, judgement);
  return judgement;
}

void Judge::find_causes(const Recipe& recipe, const Outcome& outcome, Judgement& judgement) {
  causes_.begin_recipe(recipe, outcome);
  set_causes(judgement.false_culls, causes_.of_false_culls(items_of(judgement.false_culls)));
  set_causes(judgement.missed_culls, causes_.of_missed_culls(items_of(judgement.missed_culls)));
}

}  // namespace cull
