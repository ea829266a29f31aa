#include "libcull/analysis/baseline/recorder.h"

#include <algorithm>
#include <tuple>

#include "libcull/io/stored_json.h"

namespace cull {

Baseline empty_baseline(const Timeline& timeline) {
  const View view = timeline.at(0).views.front();
  return {.size = view.size, .msaa = view.samples, .frames = timeline.frame_count()};
}

void BaselineRecorder::follow(const JudgedView& judged) {
  std::map<Casualty, uint64_t> losses;
  for (const FalseCull& false_cull : judged.judgement.false_culls) {
    const ObjectKey key = objects_.key_of(judged.frame.items.object_of(false_cull.item));
    losses[{objects_.find(key).front(), false_cull.cause}] += false_cull.lost.size();
  }
  const RecipeAndView where{valid_utf8(judged.recipe.name), valid_utf8(judged.frame.view.name)};
  std::map<Casualty, Spell>& open = open_[where];
  std::erase_if(open, [&](const auto& spell) {
    const bool has_ended = !losses.contains(spell.first);
    if (has_ended) close(where, spell.first, spell.second);
    return has_ended;
  });
  for (const auto& [casualty, pixels] : losses) {
    Spell& spell = open[casualty];
    if (spell.total == 0) spell.frames.first = judged.frame.frame;
    spell.frames.last = judged.frame.frame;
    spell.most = std::max(spell.most, pixels);
    spell.total += pixels;
  }
}

void BaselineRecorder::close(const RecipeAndView& where, Casualty casualty, const Spell& spell) {
  Baseline::kEntryLimit.check(baseline_.entries.size() + 1);
  baseline_.entries.push_back({.recipe = where.first,
                               .view = where.second,
                               .object = objects_.key_of(casualty.first),
                               .cause = casualty.second,
                               .pixels = spell.most,
                               .total_pixels = spell.total});
  times_.stamp(baseline_.entries.back(), spell.frames);
}

Baseline BaselineRecorder::finish() {
  for (const auto& [where, open] : open_) {
    for (const auto& [casualty, spell] : open) close(where, casualty, spell);
  }
  open_.clear();
  std::ranges::stable_sort(baseline_.entries, {}, [](const BaselineEntry& entry) {
    return std::tie(entry.recipe, entry.view, entry.object.name, entry.object.at, entry.time.from,
                    entry.cause);
  });
  return std::move(baseline_);
}

}  // namespace cull
