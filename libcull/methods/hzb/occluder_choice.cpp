#include "libcull/methods/hzb/occluder_choice.h"

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/scene/rendered.h"

namespace cull {
namespace {

/// The longer side in pixels of each item's rectangle on screen; negative outside the frustum.
std::vector<float> sizes_on_screen(const Recipe& recipe, const FrameView& frame,
                                   const PackedBounds& bounds) {
  kernels::TestParams params = frustum_params(recipe, frame.view);
  // The kernel projects only when some rule needs it; this one drops nothing more.
  if (params.drop_distance == 0) params.drop_distance = 1e30F;
  const std::vector<kernels::Trace> traces =
      trace_test({params, nullptr, bounds, ItemSet::all(bounds.count())});
  const auto within = [](float low, float high, int pixels) {
    return std::max(std::min(high, static_cast<float>(pixels)) - std::max(low, 0.0F), 0.0F);
  };
  std::vector<float> sizes(traces.size(), -1);
  for (size_t item = 0; item < traces.size(); ++item) {
    const kernels::Trace& trace = traces[item];
    if (trace.verdict != kernels::kVerdictDrawn) continue;
    sizes[item] = std::max(within(trace.left, trace.right, frame.view.size.width),
                           within(trace.top, trace.bottom, frame.view.size.height));
  }
  return sizes;
}

ItemSet largest_items(const FrameView& frame, const std::vector<float>& sizes, size_t count) {
  std::vector<std::pair<float, uint32_t>> ranked;
  for (uint32_t item = 0; item < sizes.size(); ++item) {
    if (sizes[item] < 0 || is_blended(frame.scene(), frame.items.object_of(item))) continue;
    ranked.emplace_back(-sizes[item], item);
  }
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(count, ranked.size()));
  std::nth_element(ranked.begin(), end, ranked.end());
  ItemSet largest(sizes.size());
  std::for_each(ranked.begin(), end, [&](const auto& entry) { largest.insert(entry.second); });
  return largest;
}

}  // namespace

bool filters_occluders(const Recipe& recipe) {
  const auto& occluders = recipe.occluders;
  return occluders.min_size > 0 || occluders.mover_size > 0 || occluders.always_size > 0 ||
         occluders.source == OccluderSource::tagged || occluders.source == OccluderSource::largest;
}

ItemSet choose_occluders(const Recipe& recipe, const FrameView& frame, const PackedBounds& bounds,
                         const ItemSet* visible) {
  const auto& rules = recipe.occluders;
  const std::vector<float> sizes = sizes_on_screen(recipe, frame, bounds);
  const bool starts = rules.source == OccluderSource::last_visible && visible == nullptr;
  ItemSet candidates = ItemSet::all(bounds.count());
  if (rules.source == OccluderSource::largest ||
      (starts && recipe.schedule.first_frame == FirstFrame::largest)) {
    candidates = largest_items(frame, sizes, rules.count);
  } else if (starts && recipe.schedule.first_frame == FirstFrame::nothing) {
    candidates = ItemSet(bounds.count());
  } else if (visible != nullptr) {
    candidates = *visible;
  }

  return ItemSet::where(bounds.count(), [&](uint32_t item) {
    const uint32_t object = frame.items.object_of(item);
    const Roles& roles = roles_of(frame.scene(), object);
    if (rules.always_size > 0 && sizes[item] >= rules.always_size) return true;
    if (rules.mover_size > 0 && (roles.mover || frame.pose.moves(object))) {
      return sizes[item] >= rules.mover_size;
    }
    return candidates.contains(item) && sizes[item] >= rules.min_size &&
           (rules.source != OccluderSource::tagged || roles.occluder);
  });
}

ItemSet proxy_items(const FrameView& frame) {
  return ItemSet::where(frame.items.count(), [&](uint32_t item) {
    const uint32_t object = frame.items.object_of(item);
    return frame.pose.is_present(object) && roles_of(frame.scene(), object).proxy;
  });
}

}  // namespace cull
