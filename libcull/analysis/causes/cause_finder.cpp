#include "libcull/analysis/causes/cause_finder.h"

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

/// Whether a recipe's depth is just what drawing everything would give.
bool shows_everything(const Recipe& recipe, const Evidence& evidence, const FrameView& frame,
                      const ItemSet& visible) {
  if (!evidence.is_current || evidence.depth != evidence.faithful_depth ||
      recipe.occluders.bias != 0 || recipe.occluders.slope_bias != 0) {
    return false;
  }
  bool is_complete = true;
  (visible - evidence.occluders).for_each([&](uint32_t item) {
    is_complete = is_complete && is_blended(frame.scene(), frame.items.object_of(item));
  });
  return is_complete;
}

}  // namespace

void CauseFinder::begin_view(const FrameView& frame, const ItemSet& visible) {
  frame_ = &frame;
  visible_ = &visible;
  has_own_depth_ = false;
  own_depth_bench_.forget();
  boxes_tried_ = boxes_hidden_ = ItemSet(frame.items.count());
}

void CauseFinder::begin_recipe(const Recipe& recipe, const Outcome& outcome) {
  recipe_ = &recipe;
  outcome_ = &outcome;
  bench_.forget(outcome.evidence ? &*outcome.evidence : nullptr);
}

std::vector<kernels::Trace> CauseFinder::run(const Trial& trial, std::span<const uint32_t> items) {
  return (trial.depth == &own_depth_ ? own_depth_bench_ : bench_).run(*frame_, trial, items);
}

const raster::Target& CauseFinder::true_depth() {
  const std::optional<Evidence>& evidence = outcome_->evidence;
  if (evidence && shows_everything(*recipe_, *evidence, *frame_, *visible_))
    return *evidence->depth;
  if (!has_own_depth_) {
    own_depth_.resize(viewport_of(frame_->view), raster::Ids::none);
    rasterizer_->draw(frame_->depth_draws(*visible_), raster::Load::clear, own_depth_);
    has_own_depth_ = true;
  }
  return own_depth_;
}

}  // namespace cull
