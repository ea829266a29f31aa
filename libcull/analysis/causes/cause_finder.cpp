#include "libcull/analysis/causes/cause_finder.h"

#include "libcull/scene/view_geometry.h"

namespace cull {

void CauseFinder::begin_view(const FrameView& frame, const ItemSet& visible,
                             const raster::Target* true_depth) {
  frame_ = &frame;
  visible_ = &visible;
  true_depth_ = true_depth;
  own_depth_bench_.forget();
  boxes_tried_ = boxes_hidden_ = ItemSet(frame.items.count());
}

void CauseFinder::begin_recipe(const Recipe& recipe, const Outcome& outcome) {
  recipe_ = &recipe;
  outcome_ = &outcome;
  bench_.forget(outcome.evidence ? &*outcome.evidence : nullptr);
}

std::vector<kernels::Trace> CauseFinder::run(const Trial& trial, std::span<const uint32_t> items) {
  return (trial.depth == true_depth_ ? own_depth_bench_ : bench_).run(*frame_, trial, items);
}

const raster::Target& CauseFinder::true_depth() {
  const std::optional<Evidence>& evidence = outcome_->evidence;
  // A faithful depth lacks only what has just come into view, if anything.
  const bool has_start = evidence && is_faithful(*recipe_, *evidence);
  const std::vector<raster::Draw> rest =
      frame_->depth_draws(has_start ? *visible_ - evidence->occluders : *visible_);
  if (has_start && rest.empty()) return *evidence->depth;
  if (true_depth_ != nullptr) return *true_depth_;
  if (has_start) {
    own_depth_ = *evidence->depth;
  } else {
    own_depth_.resize(viewport_of(frame_->view), raster::Ids::none);
  }
  rasterizer_->draw(rest, has_start ? raster::Load::keep : raster::Load::clear, own_depth_);
  true_depth_ = &own_depth_;
  return own_depth_;
}

}  // namespace cull
