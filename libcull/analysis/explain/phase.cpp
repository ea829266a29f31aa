#include "libcull/analysis/explain/phase.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/scene/rendered.h"

namespace cull {
namespace {

int verdict_under(const kernels::TestParams& params, const JudgedView& judged, uint32_t item) {
  const FrameView& frame = judged.frame;
  const PackedBounds bounds =
      pack_listed_bounds(judged.recipe, frame, ItemSet(frame.items.count()), {&item, 1});
  return trace_test({params, nullptr, bounds, ItemSet::all(1)}).front().verdict;
}

std::string why_outside(const JudgedView& judged, uint32_t item) {
  constexpr std::string_view kPlaneNames[] = {"near", "left", "right", "bottom", "top", "far"};
  const kernels::TestParams whole = frustum_params(judged.recipe, judged.frame.view);
  std::vector<std::string_view> names;
  for (int i = 0; i < whole.plane_count; ++i) {
    kernels::TestParams one = whole;
    one.planes[0] = whole.planes[i];
    one.plane_count = 1;
    if (verdict_under(one, judged, item) == kernels::kVerdictOutside)
      names.push_back(kPlaneNames[i]);
  }
  if (names.size() == 1) return fmt::format("its bound is wholly outside the {} plane", names[0]);
  return fmt::format("its bound is wholly outside each of these planes: {}",
                     fmt::join(names, ", "));
}

std::string why_dropped(const JudgedView& judged, uint32_t item) {
  kernels::TestParams by_distance = frustum_params(judged.recipe, judged.frame.view);
  by_distance.drop_size = 0;
  return verdict_under(by_distance, judged, item) == kernels::kVerdictDropped
             ? fmt::format("its bound is farther than drop.distance={}",
                           judged.recipe.drop.distance)
             : fmt::format("its bound is smaller than drop.size={} pixels",
                           judged.recipe.drop.size);
}

std::string why_untested(const JudgedView& judged, uint32_t item, const Trial& trial,
                         const kernels::Trace& trace) {
  const FrameView& frame = judged.frame;
  const auto& bypass = judged.recipe.bypass;
  const uint32_t object = frame.items.object_of(item);
  if (roles_of(frame.scene(), object).never_cull) return "it has the role never-cull";
  if (bypass.blended && is_blended(frame.scene(), object)) return "it is blended (bypass.blended)";
  if (exempt_items(judged.recipe, frame).contains(item)) {
    return fmt::format("its box is more slender than bypass.aspect={}", bypass.aspect);
  }
  if (trial.exempt->contains(item))
    return "this is its first frame in the frustum (bypass.entering)";
  if (trace.skip == kernels::kSkipNearPlane) {
    return "its bound reaches the near plane (projection.near_plane=keep)";
  }
  if (bypass.distance > 0 && trace.nearest_distance < static_cast<float>(bypass.distance)) {
    return fmt::format("its bound is nearer than bypass.distance={}", bypass.distance);
  }
  if (bypass.offscreen || judged.recipe.projection.ignore_render_scale) {
    return "its rectangle reaches past the edge of the screen";
  }
  return "its bound is too large to test";
}

Ruling late_ruling(const JudgedView& judged, const Trial& trial, bool is_drawn, bool agrees) {
  if (agrees) {
    return {
        Phase::late_result,
        fmt::format("{} result of frame {}'s test culls it", is_drawn ? "no" : "the", trial.frame),
        true};
  }
  if (!is_drawn) {
    return {Phase::late_result,
            fmt::format("frame {}'s test culled it, but not as it is posed now", trial.frame)};
  }
  return {Phase::late_result,
          fmt::format("frame {} sent no result that culls it{}", trial.frame,
                      judged.recipe.schedule.hold > 0 ? ", or schedule.hold keeps it" : "")};
}

Ruling test_ruling(const Recipe& recipe, bool is_drawn) {
  const char* const outcome = is_drawn ? "passed" : "failed";
  if (recipe.schedule.final_test) {
    return {Phase::final_test, fmt::format("it {} against the depth of all draws", outcome), true};
  }
  if (recipe.schedule.second_phase) {
    return {Phase::second_draw, fmt::format("it {} against the first draws' depth", outcome), true};
  }
  const char* depth = "the occluders' depth";
  if (recipe.occluders.source == OccluderSource::previous_frame) depth = "last frame's depth";
  if (recipe.occluders.source == OccluderSource::reprojected) depth = "last frame's depth, warped";
  return {Phase::only_test, fmt::format("it {} against {}", outcome, depth), true};
}

}  // namespace

std::string_view name_of(Phase phase) {
  constexpr std::string_view kNames[] = {
      "absent",    "frustum",    "drop",        "bypass", "no-depth", "first-draw", "second-draw",
      "only-test", "final-test", "late-result", "hold",   "overflow", "unknown",    "told"};
  return kNames[static_cast<int>(phase)];
}

Ruling find_ruling(const JudgedView& judged, uint32_t item, const Trial& trial,
                   const kernels::Trace& trace) {
  const Recipe& recipe = judged.recipe;
  const Outcome& outcome = judged.outcome;
  const Verdict verdict = outcome.verdicts[item];
  const uint32_t object = judged.frame.items.object_of(item);
  if (roles_of(judged.frame.scene(), object).proxy) {
    return {Phase::absent, "it is a proxy, which is never rendered"};
  }
  if (!judged.frame.pose.is_present(object)) {
    return {Phase::absent, "its node is hidden, or is a level of detail not chosen"};
  }
  if (is_accounted_for(outcome, item)) return {Phase::told, ""};
  if (!outcome.overflowed.contains(item) && !can_redo(recipe, outcome, item)) {
    return {Phase::unknown, "the culler gave this verdict, and no account of it"};
  }
  if (verdict == Verdict::outside) return {Phase::frustum, why_outside(judged, item)};
  if (verdict == Verdict::dropped) return {Phase::drop, why_dropped(judged, item)};
  if (outcome.overflowed.contains(item)) {
    return {Phase::overflow,
            fmt::format("it was to be drawn, but lower ids filled output.capacity={}",
                        recipe.output.capacity)};
  }
  if (outcome.mismapped.contains(item)) {
    return {Phase::late_result,
            fmt::format("it read the slot that another item had in frame {}", trial.frame)};
  }
  if (recipe.method == Method::frustum) {
    return {Phase::frustum, "it passed the frustum test, and the recipe tests no occlusion"};
  }
  if (trial.depth == nullptr) {
    return {Phase::no_depth,
            "there is nothing yet to test against, as at the start or after a cut"};
  }
  const bool is_late = recipe.schedule.latency > 0;
  if (!is_late && recipe.schedule.second_phase && !recipe.schedule.final_test &&
      outcome.first_draws.contains(item)) {
    return {Phase::first_draw, uses_old_depth(recipe)
                                   ? "the first phase let it through, and that draw counts"
                                   : "it was chosen as an occluder, and that draw counts"};
  }
  const bool is_drawn = verdict == Verdict::drawn;
  const bool agrees = trace.verdict == std::to_underlying(verdict);
  if (is_drawn && trace.skip != kernels::kSkipNone) {
    return {Phase::bypass, "not tested, as " + why_untested(judged, item, trial, trace)};
  }
  if (is_late) return late_ruling(judged, trial, is_drawn, agrees);
  if (!agrees && is_drawn && recipe.schedule.hold > 0) {
    return {Phase::hold,
            fmt::format("it failed the test, but passed within schedule.hold={} frames",
                        recipe.schedule.hold)};
  }
  Ruling ruling = test_ruling(recipe, is_drawn);
  ruling.is_by_test = agrees;
  return ruling;
}

}  // namespace cull
