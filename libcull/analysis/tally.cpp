#include "libcull/analysis/tally.h"

#include <algorithm>
#include <utility>

#include "libcull/analysis/job.h"
#include "libcull/analysis/standing.h"
#include "libcull/methods/recipe/setting.h"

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
  const Scene& scene = judged.frame.scene();
  uint32_t next_object = 0;
  (judged.in_frustum | judged.outcome.verdicts.drawn).for_each([&](uint32_t item) {
    const Standing standing = item_standing(judged, item);
    add_standing(result.items, standing, 1);
    add_standing(result.triangles, standing, items.triangle_count(item));
    result.false_cull_pixels += standing.lost_pixels;
    if (standing.false_cause) ++result.false_causes[std::to_underlying(*standing.false_cause)];
    if (standing.missed_cause) {
      const auto cause = std::to_underlying(*standing.missed_cause);
      ++result.missed_causes[cause];
      if (standing.in_frustum) ++result.missed_in_frustum[cause];
    }
    const uint32_t object = items.object_of(item);
    if (!judged.frame.pose.moves(object) && !scene.nodes[scene.objects[object].node].roles.mover) {
      add_standing(result.statics, standing, 1);
    }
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

void warn_of_idle_overrides(const Job& job, std::vector<std::string>& warnings) {
  for (const std::string& assignment : job.options().overrides) {
    const Setting& setting = find_setting(assignment.substr(0, assignment.find('=')));
    const auto obeys = [&](const Recipe& recipe) { return setting.applies_to(recipe); };
    if (std::ranges::any_of(job.recipes(), obeys)) continue;
    warnings.push_back(fmt::format("no recipe of this run obeys {}", setting.key));
  }
}

}  // namespace

Tally::Tally(const std::vector<Recipe>& recipes) : pops_(recipes.size()) {
  for (const Recipe& recipe : recipes) result_.recipes.push_back({.recipe = recipe});
}

Tally::Tally(const Job& job) : Tally(job.recipes()) {
  for (size_t index = 0; index < pops_.size(); ++index) {
    pops_[index] = PopFollower(pops_pictured(index, pops_.size()));
  }
  result_.warnings = job.scene().warnings;
  warn_of_idle_overrides(job, result_.warnings);
  if (!job.options().baseline.empty()) check_.emplace(job);
  if (!job.options().write_baseline.empty()) recorder_.emplace(job.scene(), job.timeline());
}

void Tally::on_judged(const JudgedView& judged) {
  if (judged.recipe_index == 0) count_view(judged);
  RecipeResult& result = result_.recipes[judged.recipe_index];
  const Outcome& outcome = judged.outcome;
  count_items(judged, result);
  result.first_draws += outcome.first_draws.size();
  result.second_draws += outcome.second_draws.size();
  result.draw_calls += count_draw_calls(judged) + outcome.stand_ins.size();
  result.stand_ins += outcome.stand_ins.size();
  for (const raster::Draw& draw : outcome.stand_ins) {
    for (const auto& batch : draw.geometry->batches(draw.part)) {
      result.stand_in_triangles += batch.triangle_count;
    }
  }
  result.pyramid_bytes = std::max(result.pyramid_bytes, outcome.pyramid_bytes);
  judged.judgement.marginal.for_each([&](uint32_t item) {
    keep_largest(result.largest_marginals, sighting_of(judged, item, judged.truth.pixels(item)),
                 [](const Sighting& listed) { return listed.pixels; });
  });
  for (const std::string& warning : outcome.warnings) {
    std::vector<std::string>& warnings = result_.warnings;
    if (warnings.size() < RecipeResult::kMostListed && !std::ranges::contains(warnings, warning)) {
      warnings.push_back(warning);
    }
  }

  if (recorder_) recorder_->follow(judged);
  const Allowance unchecked{recorder_ ? Acceptance::accepted : Acceptance::novel};
  pops_[judged.recipe_index].follow(
      judged,
      check_ ? check_->follow(judged) : std::vector(judged.judgement.false_culls.size(), unchecked),
      result);
}

void Tally::count_view(const JudgedView& judged) {
  const View& view = judged.frame.view;
  if (result_.views++ == 0) {
    result_.size = view.size;
    result_.near = view.near - view.eye_setback;
    result_.msaa = view.samples;
    result_.range.first = judged.frame.frame;
  }
  result_.range.last = judged.frame.frame;
  result_.samples += uint64_t{1} * view.size.width * view.size.height * view.samples;
  result_.disputes += judged.disputes;
}

void Tally::on_work(size_t recipe_index, const WorkCounts& work) {
  result_.recipes[recipe_index].work += work;
}

Result Tally::finish() {
  for (size_t index = 0; index < pops_.size(); ++index) pops_[index].finish(result_.recipes[index]);
  if (recorder_) result_.recorded = std::make_shared<Baseline>(recorder_->finish());
  if (check_) {
    result_.baseline = std::make_shared<BaselineFindings>(check_->finish());
  } else if (recorder_) {
    const Baseline& recorded = *result_.recorded;
    result_.baseline = std::make_shared<BaselineFindings>(
        BaselineFindings{recorded, std::vector(recorded.entries.size(), EntryState::seen)});
  }
  return result_;
}

}  // namespace cull
