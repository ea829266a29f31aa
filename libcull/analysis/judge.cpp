#include "libcull/analysis/judge.h"

#include <algorithm>
#include <cmath>

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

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

bool is_clearly_nearer(const View& view, float depth, float other) {
  // Orthographic depth has steps of a fixed size, which near the eye can be over the tolerance.
  const double resolution = view.orthographic ? std::ldexp(view.far, -21) : 0;
  return distance_of(view, depth) + resolution < distance_of(view, other) * (1 - kDepthTolerance);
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
  judgement.false_culls = find_false_culls(judgement.marginal, verdicts.drawn);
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

std::vector<FalseCull> Judge::find_false_culls(const ItemSet& suspects, const ItemSet& drawn) {
  const std::vector<uint32_t> items = suspects.to_list();
  if (items.empty()) return {};
  const raster::Viewport viewport = viewport_of(frame_->view);

  // Where rays see each suspect, and how near it rasterizes there.
  std::vector<std::vector<raster::Fragment>> seen(items.size());
  parallel_for(std::ssize(items), 1, [&](int64_t i) {
    raster::for_each_fragment(frame_->draw_of(items[i]), viewport, [&](const raster::Fragment& f) {
      if (truth_->sees(items[i], f.x, f.y, f.sample)) seen[i].push_back(f);
    });
  });
  if (std::ranges::all_of(seen, [](const auto& fragments) { return fragments.empty(); })) return {};

  drawn_depth_.resize(viewport, raster::Ids::none);
  rasterizer_.draw(frame_->depth_draws(drawn), raster::Load::clear, drawn_depth_);
  std::vector<FalseCull> false_culls(items.size());
  parallel_for(std::ssize(items), 1, [&](int64_t i) {
    std::vector<SamplePlace> lost;
    for (const raster::Fragment& f : seen[i]) {
      if (!is_clearly_nearer(frame_->view, f.depth, drawn_depth_.depth(f.x, f.y, f.sample)))
        continue;
      lost.push_back(
          {static_cast<uint16_t>(f.x), static_cast<uint16_t>(f.y), static_cast<uint8_t>(f.sample)});
    }
    std::sort(lost.begin(), lost.end());
    lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
    false_culls[i] = {items[i], FalseCause::unjustified, std::move(lost)};
  });
  std::erase_if(false_culls, [](const FalseCull& suspect) { return suspect.lost.empty(); });
  return false_culls;
}

}  // namespace cull
