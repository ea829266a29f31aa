#include "libcull/analysis/judge.h"

#include <algorithm>

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

template <class Error>
const Error* find_by_item(const std::vector<Error>& errors, uint32_t item) {
  const auto found = std::ranges::lower_bound(errors, item, {}, &Error::item);
  return found != errors.end() && found->item == item ? &*found : nullptr;
}

bool touches_frustum(const OrientedBox& box, const std::vector<Eigen::Vector4d>& planes) {
  return std::ranges::all_of(planes, [&](const Eigen::Vector4d& plane) {
    const Eigen::Vector3d normal = plane.head<3>();
    return normal.dot(box.centre) + plane.w() + (box.half_axes.transpose() * normal).lpNorm<1>() >=
           0;
  });
}

}  // namespace

const FalseCull* Judgement::false_cull_of(uint32_t item) const {
  return find_by_item(false_culls, item);
}

const MissedCull* Judgement::missed_cull_of(uint32_t item) const {
  return find_by_item(missed_culls, item);
}

void Judge::begin_view(const FrameView& frame, const Truth& truth) {
  frame_ = &frame;
  truth_ = &truth;
  const std::vector<Eigen::Vector4d> planes = frustum_planes(frame.view);
  visible_ =
      ItemSet::where(frame.items.count(), [&](uint32_t item) { return truth.is_visible(item); });
  in_frustum_ = visible_ | ItemSet::where(frame.items.count(), [&](uint32_t item) {
                  return is_rendered(frame.pose, frame.items.object_of(item)) &&
                         touches_frustum(frame.box_of(item), planes);
                });
  causes_.begin_view(frame, visible_);
}

Judgement Judge::judge(const Recipe& recipe, const Outcome& outcome) {
  const Verdicts& verdicts = outcome.verdicts;
  Judgement judgement{.marginal = visible_ - verdicts.drawn - verdicts.dropped()};
  const std::vector<uint32_t> suspects = judgement.marginal.to_list();
  std::vector<std::vector<SamplePlace>> samples =
      losses_.find(*frame_, *truth_, suspects, verdicts.drawn);
  for (size_t i = 0; i < suspects.size(); ++i) {
    if (samples[i].empty()) continue;
    judgement.false_culls.push_back({suspects[i], FalseCause::unjustified, std::move(samples[i])});
  }
  causes_.begin_recipe(recipe, outcome);

  std::vector<uint32_t> lost;
  for (const FalseCull& false_cull : judgement.false_culls) {
    judgement.marginal.erase(false_cull.item);
    lost.push_back(false_cull.item);
  }
  const std::vector<FalseCause> false_causes = causes_.of_false_culls(lost);
  for (size_t i = 0; i < lost.size(); ++i) judgement.false_culls[i].cause = false_causes[i];

  const std::vector<uint32_t> missed = (verdicts.drawn - visible_).to_list();
  const std::vector<MissedCause> missed_causes = causes_.of_missed_culls(missed);
  for (size_t i = 0; i < missed.size(); ++i)
    judgement.missed_culls.push_back({missed[i], missed_causes[i]});
  return judgement;
}

}  // namespace cull
