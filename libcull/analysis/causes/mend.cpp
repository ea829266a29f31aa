#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/analysis/causes/cause.h"
#include "libcull/methods/advice.h"
#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/setting.h"

namespace cull {
namespace {

const Recipe kTwoPhase;

void mend_compare(Recipe& recipe) {
  auto& decision = recipe.decision;
  decision.tie = kernels::kTieKeeps;
  const bool is_relative = decision.bias_unit == kernels::kBiasRelative;
  if (decision.bias <= 0 || (is_relative && decision.bias < kTwoPhase.decision.bias)) {
    decision = kTwoPhase.decision;
  }
}

/// How many texels a side the footprint is sure to cover.
int covered_side(const Recipe& recipe) {
  if (recipe.footprint.kind == kernels::kFootprintGrid) return recipe.footprint.grid;
  return recipe.footprint.kind < kernels::kFootprintGrid ? 2 : 64;
}

void mend_footprint(Recipe& recipe) {
  recipe.rect.padding = std::max(recipe.rect.padding, 0.0);
  recipe.footprint.filter = kernels::kFilterPoint;
  // UV finds the right texel only where every level is exactly half the one before.
  if (recipe.pyramid.base != BaseSize::power_of_two) recipe.rect.address = kernels::kAddressShift;
  if (recipe.footprint.kind >= kernels::kFootprintWhole) return;
  // A last texel that takes in the odd edge is too wide for a read around the centre to fit.
  const bool has_wide_edge =
      recipe.pyramid.odd_edge != OddEdge::round_up && recipe.pyramid.base != BaseSize::power_of_two;
  if (has_wide_edge && recipe.footprint.kind == kernels::kFootprintCentre &&
      recipe.mip.rule == kernels::kMipFit) {
    recipe.footprint.kind = kernels::kFootprintCorners;
  }
  recipe.footprint.grid = std::max(recipe.footprint.grid, 2);
  auto& mip = recipe.mip;
  mip.offset = std::max(mip.offset, 0);
  mip.fit = std::min(mip.fit, covered_side(recipe));
  mip.size = kernels::kSizeLongerSide;
  if (mip.rule == kernels::kMipFloor || mip.rule == kernels::kMipBase) mip.rule = kernels::kMipCeil;
}

void mend_projection(Recipe& recipe) {
  if (recipe.bounds.shape == BoundShape::rough_sphere) recipe.bounds.shape = BoundShape::sphere;
  recipe.bounds.depth = kernels::kMeasureNearest;
  recipe.projection.assume_perspective = false;
  recipe.projection.flip_y = false;
  recipe.projection.ignore_render_scale = false;
}

void mend_occluders(Recipe& recipe) {
  auto& occluders = recipe.occluders;
  occluders.as_boxes = occluders.fill_holes = false;
  occluders.include_blended = occluders.include_backs = false;
  if (occluders.source == OccluderSource::proxies) occluders.source = OccluderSource::last_visible;
}

/// A quadtree needs levels that halve from the viewport, and an outline a plain box in reverse
/// depth.
void use_descent(Recipe& recipe, int footprint) {
  recipe.pyramid.base = BaseSize::native;
  recipe.pyramid.shift = 0;
  recipe.pyramid.odd_edge = OddEdge::round_up;
  recipe.rect = kTwoPhase.rect;
  recipe.mip = kTwoPhase.mip;
  const int kind = std::max(recipe.footprint.kind, footprint);
  const int budget = recipe.footprint.kind == kind ? 16384 : kTwoPhase.footprint.budget;
  recipe.footprint = kTwoPhase.footprint;
  recipe.footprint.kind = kind;
  recipe.footprint.budget = budget;
  if (footprint != kernels::kFootprintOutline) return;
  recipe.depth = kTwoPhase.depth;
  recipe.bounds = kTwoPhase.bounds;
  recipe.projection = kTwoPhase.projection;
  if (recipe.decision.bias_unit == kernels::kBiasStored) recipe.decision = kTwoPhase.decision;
}

template <class Cause>
const Advice<Cause>* find_advice(std::span<const Advice<Cause>> table, Cause cause) {
  const auto found = std::ranges::find(table, cause, &Advice<Cause>::cause);
  return found != table.end() ? &*found : nullptr;
}

/// In a chain, that of the first method which can have the cause.
const Advice<FalseCause>* false_cull_advice(const Recipe& recipe, FalseCause cause) {
  for (const Method method : methods_of(recipe)) {
    if (const auto* advice = find_advice(advice_of(method).false_culls, cause)) return advice;
  }
  return nullptr;
}

/// Whether the settings of a pyramid and its test are the ones to mend.
bool is_pyramid_or_frustum(const Recipe& recipe) {
  return recipe.method == Method::hzb || recipe.method == Method::frustum;
}

}  // namespace

std::string_view meaning_of(const Recipe& recipe, FalseCause cause) {
  if (recipe.method == Method::external && cause == FalseCause::unjustified) {
    return "only the verdict is known";
  }
  const auto* advice = false_cull_advice(recipe, cause);
  return advice != nullptr ? advice->meaning : meaning_of(cause);
}

std::string_view meaning_of(const Recipe& recipe, MissedCause cause) {
  const auto* advice = find_advice(advice_of(recipe.method).missed_culls, cause);
  return advice != nullptr ? advice->meaning : meaning_of(cause);
}

Recipe mended(Recipe recipe, FalseCause cause) {
  for (const Method method : methods_of(recipe)) {
    const auto* advice = find_advice(advice_of(method).false_culls, cause);
    if (advice != nullptr && advice->mend != nullptr) advice->mend(recipe);
  }
  if (!is_pyramid_or_frustum(recipe)) {
    // These two are found outside any method, and only if their settings caused them.
    const bool is_shared = cause == FalseCause::overflow || cause == FalseCause::bounds;
    if (!is_shared || recipe.method == Method::external) return recipe;
  }
  auto& pyramid = recipe.pyramid;
  switch (cause) {
    case FalseCause::overflow:
      recipe.output.capacity = 0;
      break;
    case FalseCause::mapping:
      recipe.schedule.check_slots = true;
      break;
    case FalseCause::compare:
      mend_compare(recipe);
      break;
    case FalseCause::rounding:
      if (pyramid.storage != kernels::kStorageF32) pyramid.rounding = kernels::kRoundAway;
      recipe.bounds.float_world = false;
      break;
    case FalseCause::reduction:
      pyramid.reduction = kernels::kReduceFarthest;
      if (pyramid.cover == kernels::kCoverTap) pyramid.cover = kernels::kCoverExact;
      // Folding keeps the levels' sizes, so nothing else about the test changes.
      if (pyramid.odd_edge == OddEdge::drop) pyramid.odd_edge = OddEdge::fold;
      break;
    case FalseCause::footprint:
      mend_footprint(recipe);
      break;
    case FalseCause::near_plane:
      if (recipe.projection.near_plane == kernels::kNearIgnore) {
        recipe.projection.near_plane = kernels::kNearKeep;
      }
      break;
    case FalseCause::projection:
      mend_projection(recipe);
      break;
    case FalseCause::bounds:
      if (recipe.bounds.shape == BoundShape::untransformed)
        recipe.bounds.shape = BoundShape::oriented_box;
      recipe.bounds.inflate = std::max(recipe.bounds.inflate, 0.0);
      recipe.bounds.unposed = false;
      break;
    case FalseCause::sampling:
      if (pyramid.cover == kernels::kCoverPoint) pyramid.cover = kernels::kCoverExact;
      pyramid.first_sample_only = false;
      recipe.projection.ignore_jitter = false;
      break;
    case FalseCause::occluder:
      mend_occluders(recipe);
      break;
    case FalseCause::stale:
      if (uses_old_depth(recipe)) recipe.schedule.second_phase = true;
      recipe.schedule.latency = 0;
      break;
    case FalseCause::portal:
    case FalseCause::unjustified:
      break;
  }
  return recipe;
}

Recipe mended(Recipe recipe, MissedCause cause) {
  // A shader is written for its pyramid and its phases, so what it misses is mended in its source.
  if (recipe.shader && cause != MissedCause::bypass) return recipe;
  if (!is_pyramid_or_frustum(recipe)) {
    const auto* advice = find_advice(advice_of(recipe.method).missed_culls, cause);
    if (advice != nullptr && advice->mend != nullptr) advice->mend(recipe);
    return recipe;
  }
  switch (cause) {
    case MissedCause::bypass:
      recipe.method = Method::hzb;
      recipe.bypass = kTwoPhase.bypass;
      break;
    case MissedCause::bias:
      recipe.decision = kTwoPhase.decision;
      recipe.pyramid.storage = kernels::kStorageF32;
      if (recipe.depth.encoding == kernels::kEncodingStandard) recipe.depth = kTwoPhase.depth;
      break;
    case MissedCause::stale:
      recipe.schedule.final_test = true;
      if (uses_old_depth(recipe)) recipe.schedule.second_phase = true;
      recipe.schedule.latency = recipe.schedule.hold = 0;
      break;
    case MissedCause::occluders:
      recipe.schedule.final_test = true;
      if (uses_old_depth(recipe)) recipe.schedule.second_phase = true;
      recipe.occluders.bias = recipe.occluders.slope_bias = 0;
      break;
    case MissedCause::mip:
      use_descent(recipe, kernels::kFootprintQuadtree);
      break;
    case MissedCause::rect:
      use_descent(recipe, kernels::kFootprintOutline);
      break;
    case MissedCause::cell:
    case MissedCause::unexplained:
    case MissedCause::bounds:
      break;
  }
  return recipe;
}

std::string mend_for(const Recipe& recipe, FalseCause cause) {
  return fmt::format("{}", fmt::join(differences(recipe, mended(recipe, cause)), " "));
}

std::string mend_for(const Recipe& recipe, MissedCause cause) {
  return fmt::format("{}", fmt::join(differences(recipe, mended(recipe, cause)), " "));
}

}  // namespace cull
