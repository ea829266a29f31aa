#include "libcull/analysis/tally.h"

#include <algorithm>
#include <utility>

#include "libcull/analysis/standing.h"

namespace cull {
namespace {

void add_standing(Counts& counts, const Standing& standing, uint64_t weight) {
  const auto add_if = [&](uint64_t& count, bool holds) { count += holds ? weight : 0; };
  const bool is_hidden = standing.in_frustum && !standing.is_visible();
  const bool is_occluded = standing.in_frustum && standing.verdict == Verdict::occluded;
  add_if(counts.in_frustum, standing.in_frustum);
  add_if(counts.visible, standing.is_visible());
  add_if(counts.hidden, is_hidden);
  add_if(counts.drawn, standing.verdict == Verdict::drawn);
  add_if(counts.occluded, is_occluded);
  add_if(counts.dropped, standing.in_frustum && standing.verdict == Verdict::dropped);
  add_if(counts.hidden_occluded, is_hidden && is_occluded);
  add_if(counts.marginal, standing.is_marginal);
  add_if(counts.false_culls, standing.false_cause.has_value());
  add_if(counts.missed_culls, standing.missed_cause.has_value());
}

void count_items(const JudgedView& judged, RecipeResult& result) {
  const Items& items = judged.frame.items;
  uint32_t next_object = 0;
  (judged.in_frustum | judged.outcome.verdicts.drawn).for_each([&](uint32_t item) {
    const Standing standing = item_standing(judged, item);
    add_standing(result.items, standing, 1);
    add_standing(result.triangles, standing, items.triangle_count(item));
    result.false_cull_pixels += standing.lost_pixels;
    if (standing.false_cause) ++result.false_causes[static_cast<size_t>(*standing.false_cause)];
    if (standing.missed_cause) {
      const auto cause = static_cast<size_t>(*standing.missed_cause);
      ++result.missed_causes[cause];
      if (standing.in_frustum) ++result.missed_in_frustum[cause];
    }
    const uint32_t object = items.object_of(item);
    if (object < next_object) return;
    next_object = object + 1;
    add_standing(result.objects, items.are_objects() ? standing : object_standing(judged, object),
                 1);
  });
}

uint32_t count_draw_calls(const JudgedView& judged) {
  const FrameView& frame = judged.frame;
  ItemSet shapes(frame.pose.shapes().size());
  judged.outcome.verdicts.drawn.for_each(
      [&](uint32_t item) { shapes.insert(frame.pose.shape_index(frame.items.object_of(item))); });
  return shapes.size();
}

Sighting sighting_of(const JudgedView& judged, uint32_t item, uint64_t pixels) {
  const FrameView& frame = judged.frame;
  const uint32_t object = frame.items.object_of(item);
  return {frame.frame,
          frame.view.name,
          object,
          frame.items.cluster_of(item),
          frame.scene().name_of(object),
          pixels};
}

/// Keeps a list ordered largest first, and short.
template <class Entry, class SizeOf>
void keep_largest(std::vector<Entry>& list, const Entry& entry, const SizeOf& size_of) {
  const auto place = std::ranges::upper_bound(list, size_of(entry), std::greater(), size_of);
  list.insert(place, entry);
  if (list.size() > RecipeResult::kMostListed) list.pop_back();
}

void close_pop(const Pop& pop, RecipeResult& result) {
  ++result.pop_count;
  result.longest_pop = std::max(result.longest_pop, pop.frames);
  keep_largest(result.worst_pops, pop, [](const Pop& listed) { return listed.worst.pixels; });
}

}  // namespace

Tally::Tally(const std::vector<Recipe>& recipes) : open_pops_(recipes.size()) {
  for (const Recipe& recipe : recipes) result_.recipes.push_back({.recipe = recipe});
}

void Tally::on_judged(const JudgedView& judged) {
  const View& view = judged.frame.view;
  if (judged.recipe_index == 0) {
    if (result_.views++ == 0) {
      result_.size = view.size;
      result_.near = view.near - view.eye_setback;
      result_.range.first = judged.frame.frame;
    }
    result_.range.last = judged.frame.frame;
    result_.samples += uint64_t{1} * view.size.width * view.size.height * view.samples;
  }
  RecipeResult& result = result_.recipes[judged.recipe_index];
  count_items(judged, result);
  result.first_draws += judged.outcome.first_draws.size();
  result.second_draws += judged.outcome.second_draws.size();
  result.draw_calls += count_draw_calls(judged);
  result.pyramid_bytes = std::max(result.pyramid_bytes, judged.outcome.pyramid_bytes);
  judged.judgement.marginal.for_each([&](uint32_t item) {
    keep_largest(result.largest_marginals, sighting_of(judged, item, judged.truth.pixels(item)),
                 [](const Sighting& listed) { return listed.pixels; });
  });
  follow_pops(judged);
}

void Tally::follow_pops(const JudgedView& judged) {
  OpenPops& open = open_pops_[judged.recipe_index][judged.frame.view.name];
  std::erase_if(open, [&](const auto& entry) {
    const bool has_ended = judged.judgement.false_cull_of(entry.first) == nullptr;
    if (has_ended) close_pop(entry.second, result_.recipes[judged.recipe_index]);
    return has_ended;
  });
  for (const FalseCull& false_cull : judged.judgement.false_culls) {
    Pop& pop = open[false_cull.item];
    if (pop.frames++ == 0) pop.first_frame = judged.frame.frame;
    if (false_cull.lost.size() <= pop.worst.pixels) continue;
    pop.worst = sighting_of(judged, false_cull.item, false_cull.lost.size());
    pop.witness = false_cull.witness();
    pop.cause = false_cull.cause;
  }
}

void Tally::on_work(size_t recipe_index, const WorkCounts& work) {
  WorkCounts& total = result_.recipes[recipe_index].work;
  total.fragments += work.fragments;
  total.texels_read += work.texels_read;
}

Result Tally::finish() {
  for (size_t index = 0; index < open_pops_.size(); ++index) {
    for (const auto& [view, open] : std::exchange(open_pops_[index], {})) {
      for (const auto& [item, pop] : open) close_pop(pop, result_.recipes[index]);
    }
  }
  return result_;
}

}  // namespace cull
