// The causes of verdicts that no pyramid gave.
#include <algorithm>
#include <iterator>

#include "libcull/analysis/causes/cause_finder.h"

namespace cull {
namespace {

std::vector<uint32_t> accounted_among(const Outcome& outcome, std::span<const uint32_t> items) {
  std::vector<uint32_t> accounted;
  std::ranges::copy_if(items, std::back_inserter(accounted),
                       [&](uint32_t item) { return is_accounted_for(outcome, item); });
  return accounted;
}

}  // namespace

bool is_accounted_for(const Outcome& outcome, uint32_t item) {
  if (outcome.account == nullptr || outcome.overflowed.contains(item)) return false;
  const Verdict verdict = outcome.verdicts[item];
  return (verdict == Verdict::drawn || verdict == Verdict::occluded) &&
         outcome.account->answers_for(item);
}

bool can_redo(const Recipe& recipe, const Outcome& outcome, uint32_t item) {
  if (is_accounted_for(outcome, item)) return false;
  if (outcome.evidence || recipe.method == Method::hzb || recipe.method == Method::frustum) {
    return true;
  }
  const Verdict verdict = outcome.verdicts[item];
  return recipe.method != Method::external &&
         (verdict == Verdict::outside || verdict == Verdict::dropped);
}

ItemSet CauseFinder::hidden_boxes(std::span<const uint32_t> items) {
  Inquiry<MissedCause> inquiry(items, MissedCause::bounds);
  blame_rect(inquiry);
  ItemSet hidden(frame_->items.count());
  for (size_t i = 0; i < items.size(); ++i) {
    if (inquiry.causes[i] == MissedCause::rect) hidden.insert(items[i]);
  }
  return hidden;
}

void CauseFinder::hear_account(Inquiry<FalseCause>& inquiry) {
  const std::vector<uint32_t> accounted = accounted_among(*outcome_, inquiry.open);
  std::vector<FalseCause> told;
  if (!accounted.empty()) told = outcome_->account->of_false_culls(accounted, *this);
  size_t next = 0;
  inquiry.settle([&](size_t i) -> std::optional<FalseCause> {
    const uint32_t item = inquiry.open[i];
    if (is_accounted_for(*outcome_, item)) return told.at(next++);
    if (can_redo(*recipe_, *outcome_, item)) return std::nullopt;
    return FalseCause::unjustified;
  });
}

void CauseFinder::hear_account(Inquiry<MissedCause>& inquiry) {
  const std::vector<uint32_t> accounted = accounted_among(*outcome_, inquiry.open);
  std::vector<MissedCause> told;
  if (!accounted.empty()) told = outcome_->account->of_missed_culls(accounted, *this);
  size_t next = 0;
  std::vector<uint32_t> unknown;
  inquiry.settle([&](size_t i) -> std::optional<MissedCause> {
    const uint32_t item = inquiry.open[i];
    if (is_accounted_for(*outcome_, item)) return told.at(next++);
    if (!can_redo(*recipe_, *outcome_, item)) unknown.push_back(item);
    return std::nullopt;
  });
  if (unknown.empty()) return;

  const ItemSet hidden = hidden_boxes(unknown);
  inquiry.settle([&](size_t i) -> std::optional<MissedCause> {
    const uint32_t item = inquiry.open[i];
    if (can_redo(*recipe_, *outcome_, item)) return std::nullopt;
    return hidden.contains(item) ? MissedCause::unexplained : MissedCause::bounds;
  });
}

}  // namespace cull
