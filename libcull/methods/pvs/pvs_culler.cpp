#include "libcull/methods/pvs/pvs_culler.h"

#include <fmt/format.h>

#include <algorithm>

#include "libcull/methods/cells/cell_culling.h"
#include "libcull/methods/pvs/set_store.h"

namespace cull::pvs {
namespace {

void sample_better(Recipe& recipe) {
  PvsSettings& settings = recipe.pvs;
  if (!settings.file.empty()) return;
  const PvsSettings usual;
  if (settings.sampling == PvsSampling::guided && settings.rays >= usual.rays) {
    // A cell may have stopped at either limit.
    settings.miss_rate /= 4;
    settings.rays = 4 * std::min(settings.rays, PvsSettings::kMostRays / 4);
  }
  settings.sampling = PvsSampling::guided;
  settings.rays = std::max(settings.rays, usual.rays);
}

constexpr Advice<FalseCause> kFalseCullAdvice[] = {
    {FalseCause::near_plane, "the near plane reaches into a cell whose set was not used",
     [](Recipe& recipe) { recipe.pvs.unite = true; }},
    {FalseCause::sampling, "no ray of the bake found it from this cell", sample_better},
    {FalseCause::occluder, "it shows through a gap that the bake took as closed",
     [](Recipe& recipe) { recipe.pvs.smallest_hole = 0; }}};

constexpr Advice<MissedCause> kMissedCullAdvice[] = {
    {MissedCause::bypass, "it moves or is never culled, or the camera is outside the baked region"},
    {MissedCause::bias, "it is only in the set of a cell across the border",
     [](Recipe& recipe) { recipe.pvs.border = 0; }},
    {MissedCause::occluders, "what hides it moves, changes or is too small to be baked",
     [](Recipe& recipe) { recipe.pvs.smallest_occluder = 0; }},
    {MissedCause::cell, "it shows from elsewhere in the cell"}};

ItemSet united_sets(SetStore& store, std::span<const CellKey> cells, uint32_t item_count) {
  ItemSet set = cells.empty() ? ItemSet::all(item_count) : ItemSet(item_count);
  for (const CellKey& cell : cells) set |= store.set_of(cell)->items;
  return set;
}

class PvsCuller final : public Culler, public Account {
 public:
  explicit PvsCuller(const Recipe& recipe) : settings_(recipe.pvs), frustum_(recipe) {}

  void prepare(const FrameView& frame) override {
    if (!store_) {
      store_ = SetStore::shared(frame.scene(), settings_);
      baked_ = baked_items(frame.pose, frame.items);
    }
    cells_ = store_->cells_for(frame.view, settings_.unite, settings_.border);
    if (!settings_.file.empty()) return;
    for (const CellKey& cell : cells_) store_->set_of(cell);
  }

  Outcome cull(const FrameView& frame) override {
    prepare(frame);
    Verdicts verdicts = frustum_.run(frame);
    verdicts.mark_occluded((verdicts.drawn & baked_) - frustum_.exempt() -
                           united_sets(*store_, cells_, frame.items.count()));
    Outcome outcome = Outcome::of(std::move(verdicts));
    outcome.pyramid_bytes = store_->bytes();
    outcome.account = this;
    if (cells_.empty()) {
      outcome.warnings.emplace_back(
          "some views start outside the baked region or span too many of its cells, and there the "
          "method pvs culls only by the frustum");
    }
    if (!settings_.file.empty() && settings_.sampling != PvsSampling::guided) {
      outcome.warnings.push_back(fmt::format(
          "the sets are as {} was baked, whatever the recipe's pvs.sampling and pvs.rays",
          settings_.file));
    }
    return outcome;
  }

  WorkCounts finish(const FrameView& /*frame*/) override { return {}; }

  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override {
    const FrameView& frame = hindsight.frame();
    const std::vector<CellKey> cells = store_->cells_for(frame.view, true, settings_.border);
    CauseTrials trials(items, FalseCause::sampling);
    const ItemSet united = united_sets(*store_, cells, frame.items.count());
    trials.attempt(FalseCause::near_plane, [&](uint32_t item) { return united.contains(item); });
    if (store_->settings().smallest_hole == 0) return trials.causes();
    if (!store_with_holes_) {
      PvsSettings settings = store_->settings();
      settings.file.clear();
      settings.smallest_hole = 0;
      store_with_holes_ = SetStore::shared(frame.scene(), settings);
    }
    const ItemSet through_holes = united_sets(*store_with_holes_, cells, frame.items.count());
    trials.attempt(FalseCause::occluder,
                   [&](uint32_t item) { return through_holes.contains(item); });
    return trials.causes();
  }

  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override {
    const FrameView& frame = hindsight.frame();
    CauseTrials trials(items, MissedCause::bounds);
    trials.attempt(MissedCause::bypass, [&](uint32_t item) { return !why_untested(item).empty(); });
    const ItemSet own = united_sets(*store_, store_->cells_for(frame.view, settings_.unite, 0),
                                    frame.items.count());
    trials.attempt(MissedCause::bias, [&](uint32_t item) { return !own.contains(item); });
    const ItemSet hidden = hindsight.hidden_boxes(items);
    trials.attempt(MissedCause::occluders, [&](uint32_t item) {
      return hidden.contains(item) && shows_in_bake(item, frame);
    });
    trials.attempt(MissedCause::cell, [&](uint32_t item) { return hidden.contains(item); });
    return trials.causes();
  }

  Story story_of(uint32_t item, const FrameView& /*frame*/) override {
    if (const std::string_view reason = why_untested(item); !reason.empty())
      return {"bypass", std::string(reason)};
    Story story{"baked-set", "no set of the camera's cells holds it"};
    story.steps.push_back({"Sets", settings_.file.empty()
                                       ? "baked as the camera entered their cells"
                                       : "read from " + settings_.file});
    for (const CellKey& cell : cells_) {
      const Eigen::AlignedBox3d box = store_->layout().box_of(cell);
      const std::shared_ptr<const CellSet> set = store_->set_of(cell);
      const bool holds = set->items.contains(item);
      if (holds) story.reason = "the set of a cell that the camera is in holds it";
      story.steps.push_back({"Cell", fmt::format("from {:.2f}, {:.2f}, {:.2f} to {:.2f}, {:.2f}, "
                                                 "{:.2f}: its set has {} items, {} this one",
                                                 box.min().x(), box.min().y(), box.min().z(),
                                                 box.max().x(), box.max().y(), box.max().z(),
                                                 set->items.size(), holds ? "with" : "without")});
      if (set->rays > 0)
        story.steps.push_back({"", fmt::format("found by {} rays; estimated miss rate {:.3g}%",
                                               set->rays, 100 * set->miss_rate)});
      story.strokes.push_back({RightBox::of(box).wireframe(), false,
                               holds ? Story::Stroke::Kind::passed : Story::Stroke::Kind::blocked,
                               holds ? "cell that sees it" : "cell that does not"});
    }
    return story;
  }

 private:
  [[nodiscard]] std::string_view why_untested(uint32_t item) const {
    if (frustum_.exempt().contains(item)) return "it has the role never-cull";
    if (!baked_.contains(item))
      return "it moves, so no set can hold it; a chain such as pvs+two-phase would test it";
    return cells_.empty() ? "the view starts outside the baked region, or spans too many cells"
                          : "";
  }

  /// Whether a ray from the camera to the centre or a corner of its box passes the baked occluders.
  bool shows_in_bake(uint32_t item, const FrameView& frame) {
    const RightBox box = RightBox::of_item(frame.pose, frame.items, item);
    const View& view = frame.view;
    for (int index = 0; index <= 8; ++index) {
      const Eigen::Vector3d point = index < 8 ? box.corner(index) : box.centre;
      const Eigen::Vector3d back =
          view.orthographic
              ? Eigen::Vector3d(view.axes.col(2) * view.axes.col(2).dot(view.eye - point))
              : view.eye - point;
      if (back.isZero(0)) return true;
      const Sight sight = store_->world().look(point + back, -back.normalized());
      if (sight.item == item || sight.length >= back.norm()) return true;
    }
    return false;
  }

  PvsSettings settings_;
  PlainFrustumTest frustum_;
  std::shared_ptr<SetStore> store_;
  std::shared_ptr<SetStore> store_with_holes_;
  ItemSet baked_;
  std::vector<CellKey> cells_;
};

}  // namespace
}  // namespace cull::pvs

namespace cull {

std::unique_ptr<Culler> make_pvs_culler(const Recipe& recipe) {
  return std::make_unique<pvs::PvsCuller>(recipe);
}

MethodAdvice pvs_advice() {
  return {pvs::kFalseCullAdvice, pvs::kMissedCullAdvice};
}

}  // namespace cull
