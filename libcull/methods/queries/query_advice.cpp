#include <algorithm>

#include "libcull/methods/queries/query_culler.h"

namespace cull {
namespace {

constexpr Advice<FalseCause> kRoundedBox{FalseCause::rounding,
                                         "its position was rounded to floats far from the origin",
                                         [](Recipe& recipe) { recipe.bounds.float_world = false; }};

constexpr Advice<FalseCause> kLateAnswer{FalseCause::stale, "the answer is from an earlier frame",
                                         [](Recipe& recipe) {
                                           recipe.schedule.latency = 0;
                                           recipe.queries.hidden_interval = 1;
                                         }};

constexpr Advice<MissedCause> kNotAsked{MissedCause::bypass,
                                        "not asked about, or the camera is in its box",
                                        [](Recipe& recipe) { recipe.bypass = {}; }};

constexpr Advice<MissedCause> kEarlierAnswer{
    MissedCause::stale, "kept by an earlier frame's answers or draws, or for want of any",
    [](Recipe& recipe) {
      recipe.schedule.latency = 0;
      recipe.queries.hide_after = recipe.queries.interval = 1;
    }};

void ask_about_own_box(Recipe& recipe) {
  recipe.queries.group_size = 1;
  recipe.bounds.shape = BoundShape::oriented_box;
  recipe.bounds.inflate = 0;
}

}  // namespace

MethodAdvice queries_advice() {
  static constexpr Advice<FalseCause> kFalse[] = {
      kRoundedBox,
      {FalseCause::near_plane, "the camera is in its box, whose faces are then not drawn",
       [](Recipe& recipe) { recipe.projection.near_plane = kernels::kNearKeep; }},
      kLateAnswer};
  static constexpr Advice<MissedCause> kMissed[] = {
      kNotAsked,
      kEarlierAnswer,
      {MissedCause::rect, "the box queried is larger than its own", ask_about_own_box}};
  return {kFalse, kMissed};
}

MethodAdvice rays_advice() {
  static constexpr Advice<FalseCause> kFalse[] = {
      kRoundedBox,
      {FalseCause::sampling, "it shows between the rays, and no number of them is safe"},
      kLateAnswer};
  static constexpr Advice<MissedCause> kMissed[] = {
      kNotAsked,
      kEarlierAnswer,
      {MissedCause::rect, "a ray arrives beside its own box, off screen or between samples",
       ask_about_own_box}};
  return {kFalse, kMissed};
}

}  // namespace cull
