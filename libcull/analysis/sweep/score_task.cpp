#include <algorithm>

#include "libcull/analysis/sweep/sharing_backend.h"
#include "libcull/analysis/sweep/sweep_tasks.h"
#include "libcull/analysis/tally.h"
#include "libcull/analysis/tasks/task.h"

namespace cull {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counts, in_frustum, visible, hidden, drawn, occluded, dropped,
                                   hidden_occluded, marginal, false_culls, missed_culls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweepScore, items, false_cull_pixels, pops, largest_pop_pixels,
                                   costs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpanScore, score, lost_at_start, lost_at_end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BatchScores, scores, warnings)

namespace {

/// Notes what is lost at both ends of a span.
struct SpanEnds final : Observer {
  void on_judged(const JudgedView& judged) override {
    SpanScore& span = spans[judged.recipe_index];
    std::vector<uint32_t>& lost = span.lost_at_end[judged.frame.view.name];
    lost.clear();
    for (const FalseCull& false_cull : judged.judgement.false_culls) {
      lost.push_back(false_cull.item);
    }
    span.lost_at_start.try_emplace(judged.frame.view.name, lost);
  }

  std::vector<SpanScore> spans;
};

SweepScore score_of(const RecipeResult& result) {
  return {.items = result.items,
          .false_cull_pixels = result.false_cull_pixels,
          .pops = result.pop_count,
          .largest_pop_pixels = result.largest_pop,
          .costs = {result.work.texels_read, result.pyramid_bytes, result.work.triangles,
                    result.work.queries}};
}

std::unique_ptr<Backend> backend_for(const nlohmann::json& body) {
  if (body.at("shares_passes")) return make_sharing_backend();
  return body.at("backend") == BackendKind::cpu
             ? make_cpu_backend()
             : make_vulkan_backend({.device = body.at("device")});
}

}  // namespace

std::string score_task(const Job& job, const nlohmann::json& shared, const SweepBatch& batch,
                       FrameRange span, std::span<const SweepEntry> entries) {
  nlohmann::json recipes = nlohmann::json::array();
  for (const size_t index : batch.entries) {
    recipes.push_back(share_recipe(entries[index].point.recipe));
  }
  return write_task("score", {{"job", shared},
                              {"recipes", recipes},
                              {"start", batch.needs_history ? 0 : span.first},
                              {"first", span.first},
                              {"last", span.last},
                              {"shares_passes", batch.shares_passes},
                              {"backend", job.options().backend},
                              {"device", job.options().device}});
}

std::string run_score_task(const nlohmann::json& body, std::span<Observer* const> observers) {
  const std::shared_ptr<const Job> job = shared_job(body.at("job"));
  std::vector<Recipe> recipes;
  for (const nlohmann::json& recipe : body.at("recipes")) recipes.push_back(shared_recipe(recipe));
  const std::unique_ptr<Backend> backend = backend_for(body);
  // The fast truth would depend a little on which recipes share a task.
  Replay replay(job->scene(), recipes, *backend, raster::Ids::none,
                {.truth = TruthKind::full, .causes = Causes::skipped});
  Tally tally(recipes);
  SpanEnds ends;
  ends.spans.resize(recipes.size());
  Observer* const counters[] = {&tally, &ends};

  const int64_t start = body.at("start");
  const FrameRange span{body.at("first"), body.at("last")};
  for (int64_t frame = start; frame <= span.last; ++frame) {
    replay.run_ahead(job->timeline(), frame, span);
    if (frame < span.first) {
      replay.warm_up(job->timeline().at(frame), frame);
    } else {
      replay.judge(job->timeline().at(frame), frame, counters);
    }
    for (Observer* observer : observers) {
      observer->on_frame(frame + 1 - start, span.last + 1 - start);
    }
  }
  const Result result = tally.finish();
  for (size_t index = 0; index < recipes.size(); ++index) {
    ends.spans[index].score = score_of(result.recipes[index]);
  }
  return pack_message(BatchScores{std::move(ends.spans), result.warnings});
}

BatchScores read_scores(std::string_view answer) {
  return unpack_message(answer).get<BatchScores>();
}

void add_span(const SpanScore& span, SweepScore& total, LostByView& lost) {
  const SweepScore& part = span.score;
  for (const auto count : {&Counts::in_frustum, &Counts::visible, &Counts::hidden, &Counts::drawn,
                           &Counts::occluded, &Counts::dropped, &Counts::hidden_occluded,
                           &Counts::marginal, &Counts::false_culls, &Counts::missed_culls}) {
    total.items.*count += part.items.*count;
  }
  for (const SweepCost cost : kSweepCosts) {
    uint64_t& sum = total.costs[cost];
    sum = cost == kByteCost ? std::max(sum, part.costs[cost]) : sum + part.costs[cost];
  }
  total.false_cull_pixels += part.false_cull_pixels;
  total.largest_pop_pixels = std::max(total.largest_pop_pixels, part.largest_pop_pixels);
  total.pops += part.pops;
  // A pop that goes on from the span before has been counted in both.
  for (const auto& [view, items] : span.lost_at_start) {
    for (const uint32_t item : items) {
      if (std::ranges::binary_search(lost[view], item)) --total.pops;
    }
  }
  for (const auto& [view, items] : span.lost_at_end) lost[view] = items;
}

}  // namespace cull
