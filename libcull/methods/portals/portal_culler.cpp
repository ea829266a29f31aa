#include "libcull/methods/portals/portal_culler.h"

#include "libcull/methods/cells/cell_culling.h"
#include "libcull/methods/portals/portal_story.h"
#include "libcull/methods/recipe/setting.h"

namespace cull::portals {
namespace {

void follow_every_route(Recipe& recipe) {
  recipe.portals.routes = PortalRoutes::all;
}

void trust_only_geometry(Recipe& recipe) {
  recipe.portals.closed = false;
  recipe.portals.outside = PortalOutside::everything;
}

void stop_at_doors(Recipe& recipe) {
  recipe.portals.occluded = true;
}

void narrow_exactly(Recipe& recipe) {
  recipe.portals.window = PortalWindow::outline;
  recipe.portals.test_bounds = true;
}

constexpr Advice<FalseCause> kFalseCullAdvice[] = {
    {FalseCause::mapping, "its cell counted as visited after one route, and it shows by another",
     follow_every_route},
    {FalseCause::occluder, "it shows through a closed portal, or through a cell's outer wall",
     trust_only_geometry},
    {FalseCause::portal,
     "it shows through an opening with no portal, or the back of a one-way one"}};

constexpr Advice<MissedCause> kMissedCullAdvice[] = {
    {MissedCause::bypass,
     "it is never culled or in no cell, or the view reaches outside all cells"},
    {MissedCause::occluders, "an object hides the portal that leads to it", stop_at_doors},
    {MissedCause::rect, "it is in a cell that shows, but outside the portal's outline",
     narrow_exactly},
    {MissedCause::cell,
     "it is in the window of a cell that shows, behind something within or beside that cell"}};

class PortalCuller final : public Culler, public Account {
 public:
  explicit PortalCuller(const Recipe& recipe) : recipe_(recipe), frustum_(recipe) {}

  void prepare(const FrameView& frame) override {
    if (graph_) return;
    graph_ = std::make_unique<CellGraph>(frame.pose, frame.items);
    openings_ = find_openings(*graph_, frame.pose, frame.items);
    warnings_ = opening_warnings(openings_, *graph_, frame.scene());
    warnings_.insert(warnings_.end(), graph_->warnings().begin(), graph_->warnings().end());
    if (!graph_->cells().empty()) return;
    warnings_.emplace_back(
        "the scene has no cells, so the method portals culls only by the frustum; mark them in "
        "glTF "
        "extras, or with --role cell=PATTERN and --role portal=PATTERN");
  }

  Outcome cull(const FrameView& frame) override {
    prepare(frame);
    if (graph_->is_out_of_date(frame.pose))
      graph_ = std::make_unique<CellGraph>(frame.pose, frame.items);
    graph_->follow(frame.pose, frame.items);
    walk_ = std::make_unique<PortalWalk>(*graph_, frame, recipe_.portals);

    Verdicts verdicts = frustum_.run(frame);
    ItemSet hidden = verdicts.drawn - frustum_.exempt();
    hidden.for_each([&](uint32_t item) {
      if (walk_->keeps(item)) hidden.erase(item);
    });
    verdicts.mark_occluded(hidden);

    Outcome outcome = Outcome::of(std::move(verdicts));
    outcome.pyramid_bytes = graph_->bytes();
    outcome.account = this;
    outcome.warnings = warnings_;
    return outcome;
  }

  WorkCounts finish(const FrameView& /*frame*/) override { return {}; }

  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override {
    CauseTrials trials(items, FalseCause::portal);
    attempt(trials, std::span(kFalseCullAdvice), hindsight.frame(), true);
    return trials.causes();
  }

  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override {
    CauseTrials trials(items, MissedCause::bounds);
    trials.attempt(MissedCause::bypass, [&](uint32_t item) {
      return frustum_.exempt().contains(item) || walk_->bypasses(item);
    });
    attempt(trials, std::span(kMissedCullAdvice), hindsight.frame(), false);
    const ItemSet hidden = hindsight.hidden_boxes(items);
    trials.attempt(MissedCause::cell, [&](uint32_t item) { return hidden.contains(item); });
    return trials.causes();
  }

  Story story_of(uint32_t item, const FrameView& frame) override {
    if (frustum_.exempt().contains(item)) return {"bypass", "it has the role never-cull"};
    return tell_route(item, frame, *graph_, *walk_, openings_);
  }

 private:
  /// Walks again with one mend after another, to see which first gives an item the other verdict.
  template <class Cause, size_t count>
  void attempt(CauseTrials<Cause>& trials, std::span<const Advice<Cause>, count> advice,
               const FrameView& frame, bool should_keep) const {
    Recipe mended = recipe_;
    for (const Advice<Cause>& step : advice) {
      if (step.mend == nullptr) continue;
      const Recipe before = mended;
      step.mend(mended);
      if (have_same_settings(before, mended)) continue;
      const PortalWalk walk(*graph_, frame, mended.portals);
      trials.attempt(step.cause, [&](uint32_t item) { return walk.keeps(item) == should_keep; });
    }
  }

  Recipe recipe_;
  PlainFrustumTest frustum_;
  std::unique_ptr<CellGraph> graph_;
  std::unique_ptr<PortalWalk> walk_;
  std::vector<Opening> openings_;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace cull::portals

namespace cull {

std::unique_ptr<Culler> make_portal_culler(const Recipe& recipe) {
  return std::make_unique<portals::PortalCuller>(recipe);
}

MethodAdvice portal_advice() {
  return {portals::kFalseCullAdvice, portals::kMissedCullAdvice};
}

}  // namespace cull
