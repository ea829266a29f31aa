#include "libcull/methods/hzb/schedule.h"

#include <utility>

#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/occluder_choice.h"
#include "libcull/methods/hzb/reproject.h"

namespace cull {
namespace {

constexpr SetHandle kFirst{0};
constexpr SetHandle kSecond{1};
constexpr SetHandle kFinal{2};
constexpr SetHandle kChosen{3};
constexpr SetHandle kOwners{4};
constexpr SetHandle kNothing{5};
constexpr PyramidHandle kPyramid{0};
constexpr DepthHandle kWarped{-1};

/// Whether the depth can hold something that a renderer would not show.
bool invents_occluders(const Recipe& recipe) {
  const auto& occluders = recipe.occluders;
  return occluders.as_boxes || occluders.fill_holes || occluders.include_blended ||
         occluders.include_backs || occluders.source == OccluderSource::proxies;
}

/// With old depth, the first test alone can be the verdict.
bool has_second_test(const Recipe& recipe) {
  return recipe.method == Method::hzb && (recipe.schedule.second_phase || !uses_old_depth(recipe));
}

bool has_final_test(const Recipe& recipe) {
  return recipe.method == Method::hzb && recipe.schedule.final_test;
}

/// Whether the first draws are part of the picture rather than a depth prepass.
bool first_draws_count(const Recipe& recipe) {
  return uses_old_depth(recipe) ||
         (recipe.schedule.second_phase && recipe.occluders.source != OccluderSource::proxies);
}

SetHandle last_test(const Recipe& recipe) {
  if (has_final_test(recipe)) return kFinal;
  return has_second_test(recipe) ? kSecond : kFirst;
}

/// Every item that owns a sample.
ItemSet owners_of(const raster::Target& depth, uint32_t item_count) {
  ItemSet owners(item_count);
  const raster::Viewport& viewport = depth.viewport();
  for (int row = 0; row < viewport.height * viewport.samples; ++row) {
    const uint32_t* ids = depth.ids() + depth.index(0, row);
    for (int x = 0; x < viewport.width; ++x) {
      if ((x == 0 || ids[x] != ids[x - 1]) && ids[x] != raster::kNoId) owners.insert(ids[x]);
    }
  }
  return owners;
}

}  // namespace

DrawStyle style_of(const Recipe& recipe) {
  const auto& occluders = recipe.occluders;
  return {occluders.as_boxes,      occluders.fill_holes,      occluders.include_blended,
          occluders.include_backs, recipe.bounds.float_world, occluders.bias,
          occluders.slope_bias};
}

Schedule::Schedule(Recipe recipe, Backend& backend, raster::Ids ids)
    : recipe_(std::move(recipe)),
      ids_(recipe_.schedule.history == History::owned_a_pixel ? raster::Ids::kept : ids),
      workspace_(backend.make_workspace()) {}

Schedule::Depths Schedule::depths_of(int64_t frame_number) const {
  // A late result is judged by the depth that it came from, so that has to last.
  const int kept = recipe_.schedule.latency == 0 ? 1 : recipe_.schedule.latency + 2;
  const int drawn = 3 * static_cast<int>(frame_number % kept);
  const int precise = recipe_.bounds.float_world ? drawn + 1 : drawn;
  return {DepthHandle{drawn}, DepthHandle{precise},
          DepthHandle{invents_occluders(recipe_) ? drawn + 2 : precise}};
}

Outcome Schedule::run(const FrameView& frame, const PackedBounds& bounds, const ItemSet* allowed) {
  return submit_tests(frame, bounds, allowed)();
}

WorkCounts Schedule::finish(const FrameView& frame, const PackedBounds& bounds) {
  return submit_rest(frame, bounds)();
}

bool Schedule::can_run_ahead() const {
  const OccluderSource source = recipe_.occluders.source;
  return recipe_.schedule.latency == 0 && recipe_.schedule.history == History::passed &&
         source != OccluderSource::reprojected &&
         !(source == OccluderSource::last_visible && filters_occluders(recipe_));
}

Schedule::Recorded Schedule::run_ahead(const FrameView& frame, const PackedBounds& bounds,
                                       bool depth_will_be_read) {
  Later<Outcome> outcome = submit_tests(frame, bounds, nullptr);
  if (depth_will_be_read && tested_depths_) {
    if (const DepthRef depth = workspace_->depth_later(tested_depths_->drawn); depth.remote())
      depth.remote()->prefetch();
  }
  return {std::move(outcome), submit_rest(frame, bounds)};
}

Later<Outcome> Schedule::submit_tests(const FrameView& frame, const PackedBounds& bounds,
                                      const ItemSet* allowed) {
  frame_ = &frame;
  evidence_ = {.frame = frame.frame};
  tested_depths_.reset();
  pyramid_bytes_ = 0;
  const Depths depths = depths_of(frames_run_);

  if (recipe_.method == Method::frustum) {
    record_frustum_test(std::nullopt, kFirst, recipe_.output.kind);
  } else if (uses_old_depth(recipe_)) {
    record_test_of_old_depth();
  } else {
    record_occluders(bounds, allowed);
  }
  if (has_second_test(recipe_) || has_final_test(recipe_)) {
    record_draw(kFirst, std::nullopt, raster::Load::clear);
    evidence_.is_current = true;
  }
  if (has_second_test(recipe_)) {
    // Items already drawn need this test only if it is what the next frame starts from.
    const bool skips_first =
        first_draws_count(recipe_) && (has_final_test(recipe_) || uses_old_depth(recipe_));
    record_test(depths, frame.view, frame.view, skips_first ? std::optional(kFirst) : std::nullopt,
                kSecond);
    if (has_final_test(recipe_)) record_draw(kSecond, kFirst, raster::Load::keep);
  }
  if (has_final_test(recipe_)) record_test(depths, frame.view, frame.view, std::nullopt, kFinal);

  workspace_->submit(std::exchange(passes_, {}), bounds, &frame);
  return read_outcome();
}

Later<WorkCounts> Schedule::submit_rest(const FrameView& frame, const PackedBounds& bounds) {
  frame_ = &frame;
  const bool needs_owners = recipe_.schedule.history == History::owned_a_pixel;
  if (recipe_.method == Method::hzb && !has_final_test(recipe_)) {
    if (!has_second_test(recipe_)) {
      record_draw(kFirst, std::nullopt, raster::Load::clear);
    } else if (recipe_.schedule.second_phase || needs_owners) {
      record_draw(kSecond, kFirst, raster::Load::keep);
    }
    workspace_->submit(std::exchange(passes_, {}), bounds, &frame);
  }
  last_visible_ = last_test(recipe_);
  if (recipe_.method == Method::hzb && needs_owners) remember_visible(bounds);
  previous_view_ = frame.view;
  ++frames_run_;
  return workspace_->counts_later();
}

void Schedule::remember_visible(const PackedBounds& bounds) {
  const raster::Target& depth = workspace_->read_depth(depths_of(frames_run_).drawn);
  const Pass write = WriteSetPass{owners_of(depth, bounds.count()), kOwners};
  workspace_->submit({&write, 1}, bounds, nullptr);
  last_visible_ = kOwners;
}

void Schedule::record_frustum_test(std::optional<SetHandle> only, SetHandle verdicts,
                                   Output output) {
  passes_.emplace_back(TestPass{.params = frustum_params(recipe_, frame_->view),
                                .only = only,
                                .verdicts = verdicts,
                                .output = output});
}

void Schedule::record_occluders(const PackedBounds& bounds, const ItemSet* allowed) {
  const OccluderSource source = recipe_.occluders.source;
  if (source == OccluderSource::proxies) {
    passes_.emplace_back(WriteSetPass{proxy_items(*frame_), kFirst});
    return;
  }
  const bool remembers = source == OccluderSource::last_visible && previous_view_.has_value();
  std::optional<SetHandle> only = kChosen;
  if (remembers && !filters_occluders(recipe_)) {
    only = last_visible_;
  } else if (source == OccluderSource::all && !filters_occluders(recipe_)) {
    only.reset();
  } else {
    const ItemSet visible = remembers ? workspace_->read_verdicts(last_visible_).drawn : ItemSet();
    const ItemSet* from =
        remembers ? &visible : (source == OccluderSource::drawn ? allowed : nullptr);
    passes_.emplace_back(WriteSetPass{choose_occluders(recipe_, *frame_, bounds, from), kChosen});
  }
  record_frustum_test(only, kFirst, recipe_.output.kind);
}

void Schedule::record_test_of_old_depth() {
  const View& view = frame_->view;
  if (!previous_view_) {
    record_frustum_test(std::nullopt, kFirst, recipe_.output.kind);
    return;
  }
  const Depths old = depths_of(frames_run_ - 1);
  if (recipe_.occluders.source == OccluderSource::reprojected) {
    reproject(workspace_->read_depth(old.drawn), *previous_view_, view, *warped_);
    passes_.emplace_back(WriteDepthPass{warped_, kWarped});
    record_test({kWarped, kWarped, kWarped}, view, view, std::nullopt, kFirst);
    return;
  }
  View lookup_view = recipe_.schedule.previous_matrices ? *previous_view_ : view;
  lookup_view.size = previous_view_->size;
  lookup_view.texture_size = previous_view_->texture_size;
  record_test(old, *previous_view_, lookup_view, std::nullopt, kFirst);
}

void Schedule::record_draw(SetHandle items, std::optional<SetHandle> except, raster::Load load) {
  const Depths depths = depths_of(frames_run_);
  DrawStyle style = style_of(recipe_);
  passes_.emplace_back(DrawPass{items, except, depths.drawn, load, style, ids_});
  style.float_world = false;
  if (depths.precise != depths.drawn) {
    passes_.emplace_back(DrawPass{items, except, depths.precise, load, style, ids_, false});
  }
  if (depths.faithful == depths.precise) return;
  if (items == kFirst && recipe_.occluders.source == OccluderSource::proxies) {
    passes_.emplace_back(WriteSetPass{ItemSet(frame_->items.count()), kNothing});
    items = kNothing;
  }
  const DrawStyle faithful{.bias = style.bias, .slope_bias = style.slope_bias};
  passes_.emplace_back(DrawPass{items, except, depths.faithful, load, faithful, ids_, false});
}

void Schedule::record_test(const Depths& depths, const View& depth_view, const View& lookup_view,
                           std::optional<SetHandle> except, SetHandle verdicts) {
  const kernels::PyramidParams pyramid = pyramid_params(recipe_, depth_view, frame_->frame);
  passes_.emplace_back(ReducePass{depths.drawn, kPyramid, pyramid, recipe_.pyramid.build});
  passes_.emplace_back(TestPass{occlusion_params(recipe_, frame_->view, lookup_view, pyramid),
                                kPyramid, std::nullopt, except, verdicts, recipe_.output.kind});
  pyramid_bytes_ = pyramid_bytes(pyramid);
  tested_depths_ = depths;
  evidence_.depth_view = depth_view;
  evidence_.lookup_view = lookup_view;
}

Later<Verdicts> Schedule::read(SetHandle set) const {
  const int stride = words_per_entry(recipe_.output.kind);
  if (stride == 0) return workspace_->verdicts_later(set);
  return [bits = workspace_->verdicts_later(set), entries = workspace_->list_later(set), stride,
          item_count = frame_->items.count()] {
    Verdicts verdicts = bits();
    const std::vector<uint32_t> list = entries();
    ItemSet listed(item_count);
    for (size_t word = stride - 1; word < list.size(); word += stride) listed.insert(list[word]);
    verdicts.mark_occluded(verdicts.drawn - listed);
    return verdicts;
  };
}

Later<Outcome> Schedule::read_outcome() {
  Later<Verdicts> last = read(last_test(recipe_));
  if (recipe_.method == Method::frustum) return [last] { return Outcome::of(last()); };

  if (tested_depths_) {
    evidence_.depth = workspace_->depth_later(tested_depths_->drawn);
    evidence_.pyramid = workspace_->host_pyramid(kPyramid);
    evidence_.precise_depth = workspace_->depth_later(tested_depths_->precise);
    evidence_.faithful_depth = workspace_->depth_later(tested_depths_->faithful);
  }
  const bool is_final = has_final_test(recipe_);
  const bool draws_twice = has_second_test(recipe_) && (recipe_.schedule.second_phase || is_final);
  return [last = std::move(last), first = workspace_->verdicts_later(kFirst),
          second = draws_twice ? workspace_->verdicts_later(kSecond) : nullptr, is_final,
          keeps_first = first_draws_count(recipe_) && !is_final, bytes = pyramid_bytes_,
          evidence = std::exchange(evidence_, {})] {
    Outcome outcome = Outcome::of(last());
    outcome.pyramid_bytes = bytes;
    outcome.first_draws = first().drawn;
    if (second) outcome.second_draws = second().drawn - outcome.first_draws;
    if (keeps_first) outcome.verdicts.mark_drawn(outcome.first_draws);
    outcome.evidence = evidence;
    outcome.evidence->occluders =
        is_final ? outcome.first_draws | outcome.second_draws : outcome.first_draws;
    return outcome;
  };
}

}  // namespace cull
