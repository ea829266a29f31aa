#include "libcull/analysis/standing.h"

#include <algorithm>
#include <utility>

namespace cull {
namespace {

int precedence(Verdict verdict) {
  constexpr int kByVerdict[] = {3, 0, 2, 1};  // Drawn, occluded, dropped, outside.
  return kByVerdict[std::to_underlying(verdict)];
}

}  // namespace

Standing item_standing(const JudgedView& judged, uint32_t item) {
  Standing standing{.verdict = judged.outcome.verdicts[item],
                    .in_frustum = judged.in_frustum.contains(item),
                    .is_marginal = judged.judgement.marginal.contains(item),
                    .pixels = judged.truth.pixels(item)};
  if (standing.is_visible() == (standing.verdict == Verdict::drawn)) return standing;
  if (const FalseCull* false_cull = judged.judgement.false_cull_of(item)) {
    standing.false_cause = false_cull->cause;
    standing.lost_pixels = false_cull->lost.size();
  }
  if (const MissedCull* missed = judged.judgement.missed_cull_of(item))
    standing.missed_cause = missed->cause;
  return standing;
}

Standing object_standing(const JudgedView& judged, uint32_t object) {
  const Items& items = judged.frame.items;
  Standing whole;
  uint32_t most_lost = 0;
  for (uint32_t item = items.first_of(object); item < items.end_of(object); ++item) {
    const Standing part = item_standing(judged, item);
    if (precedence(part.verdict) > precedence(whole.verdict)) whole.verdict = part.verdict;
    whole.in_frustum = whole.in_frustum || part.in_frustum;
    whole.is_marginal = whole.is_marginal || part.is_marginal;
    whole.pixels += part.pixels;
    whole.lost_pixels += part.lost_pixels;
    whole.missed_cause = std::max(whole.missed_cause, part.missed_cause);
    if (part.lost_pixels > most_lost) {
      most_lost = part.lost_pixels;
      whole.false_cause = part.false_cause;
    }
  }
  if (whole.is_visible()) whole.missed_cause.reset();
  if (whole.false_cause || whole.verdict == Verdict::drawn) whole.is_marginal = false;
  return whole;
}

std::string_view name_of(Verdict verdict) {
  constexpr std::string_view kNames[] = {"drawn", "outside", "occluded", "dropped"};
  return kNames[std::to_underlying(verdict)];
}

}  // namespace cull
