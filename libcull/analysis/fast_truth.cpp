#include "libcull/analysis/fast_truth.h"

#include <algorithm>

#include "libcull/backend/raster_box.h"
#include "libcull/methods/reference_frustum.h"

namespace cull {
namespace {

/// One block in this many each way is audited: about 250 blocks, but at most a sixteenth of them.
int audit_side(const View& view) {
  return std::clamp(std::min(view.size.width, view.size.height) / 64, 4, 16);
}

/// Settles one view.
class Hearing {
 public:
  Hearing(const FrameView& frame, std::span<const Proposal> proposals, Truth& truth)
      : frame_(&frame),
        proposals_(proposals),
        truth_(&truth),
        proposed_(frame.items.count()),
        exact_(frame.items.count()) {
    for (uint32_t item = 0; item < proposals.size(); ++item) {
      if (proposals[item].samples > 0) proposed_.insert(item);
    }
  }

  [[nodiscard]] const ItemSet& proposed() const { return proposed_; }
  [[nodiscard]] ItemSet seen() const {
    ItemSet seen(frame_->items.count());
    for (uint32_t item = 0; item < proposals_.size(); ++item) {
      if (truth_->is_visible(item)) seen.insert(item);
    }
    return seen;
  }

  /// Asks for every sample at which the rasterizer shows these items.
  void request_proposed(const ItemSet& items) {
    (items & proposed_).for_each([&](uint32_t item) { request_rows(item, kEveryRow); });
  }

  /// Asks for every sample that the item could cover.
  void request_box(uint32_t item) {
    exact_.insert(item);
    if (const std::optional<ScreenBox> box = RasterBoxes(*frame_).of(item)) {
      truth_->request(
          {Eigen::Vector2i(box->left, box->top), Eigen::Vector2i(box->right, box->bottom)});
    }
  }

  /// Traces each proposed item's first sample and, until a ray sees it, more and more of the rest.
  void find_witnesses() {
    proposed_.for_each([&](uint32_t item) {
      const uint32_t first = proposals_[item].first;
      truth_->request(Eigen::AlignedBox2i(Eigen::Vector2i(first & 0xFFFF, first >> 16)));
    });
    truth_->trace_requested();
    for (int rows = 4; true; rows *= 4) {
      const ItemSet open = proposed_ - seen() - exact_;
      if (open.empty()) return;
      open.for_each([&](uint32_t item) { request_rows(item, rows); });
      truth_->trace_requested();
    }
  }

  /// A culled item that rays see and the rasterizer does not should be a sliver or a tie. In case
  /// it is the rasterizer that is wrong, all of it is traced, and so is whatever that brings up.
  void follow_surprises(const ItemSet& culled) {
    for (ItemSet open; !(open = (seen() & culled) - proposed_ - exact_).empty();) {
      open.for_each([&](uint32_t item) { request_box(item); });
      truth_->trace_requested();
    }
  }

  /// Where rays saw only part of an item, the rasterizer's count stands in for theirs.
  void estimate_pixels() {
    ((proposed_ & seen()) - exact_).for_each([&](uint32_t item) {
      truth_->estimate_pixels(item, proposals_[item].samples);
    });
  }

 private:
  static constexpr int kEveryRow = 1 << 16;

  /// From the top of the proposal. Rays may see an edge a pixel farther out than the rasterizer.
  void request_rows(uint32_t item, int rows) {
    const Proposal& proposal = proposals_[item];
    const auto top = static_cast<int>(proposal.first >> 16);
    const auto bottom = static_cast<int>(proposal.bottom);
    if (top + rows > bottom) exact_.insert(item);
    truth_->request({Eigen::Vector2i(static_cast<int>(proposal.left) - 1, top - 1),
                     Eigen::Vector2i(proposal.right + 1, std::min(top + rows, bottom + 1))});
  }

  const FrameView* frame_;
  std::span<const Proposal> proposals_;
  Truth* truth_;
  ItemSet proposed_;
  ItemSet exact_;  ///< Items of which every sample that matters has been asked for.
};

/// Culled items so close to an orthographic camera that they can be lost without owning a sample.
void request_coarse_depths(const FrameView& frame, const ItemSet& culled, Hearing& hearing) {
  const double reach = reach_of_coarse_depth(frame.view);
  if (reach == 0) return;
  const Eigen::Vector3d behind = frame.view.axes.col(2);
  (culled & in_reference_frustum(frame)).for_each([&](uint32_t item) {
    const OrientedBox box = frame.box_of(item);
    const double from_camera = std::abs(behind.dot(box.centre) + frame.view.eye_setback);
    if (from_camera - (box.half_axes.transpose() * behind).lpNorm<1>() < reach) {
      hearing.request_box(item);
    }
  });
}

}  // namespace

HeadStart head_start_of(const Recipe& recipe, const Outcome& outcome) {
  const std::optional<Evidence>& evidence = outcome.evidence;
  if (!evidence || evidence->depth == nullptr || evidence->depth.remote() ||
      !evidence->depth->has_ids() || !is_faithful(recipe, *evidence)) {
    return {};
  }
  return {evidence->depth, evidence->occluders & outcome.verdicts.drawn};
}

FastTruth::FastTruth(std::unique_ptr<Proposer> proposer, Causes causes)
    : proposer_(proposer ? std::move(proposer) : make_cpu_proposer()), causes_(causes) {}

void FastTruth::propose(const FrameView& frame, const HeadStart& start) {
  // A box that is just outside the frustum can have fragments that round to inside it.
  constexpr double kRoom = 1e-4;
  View wider = frame.view;
  const Eigen::Vector2d margin = kRoom * wider.window.sizes();
  wider.window = {wider.window.min() - margin, wider.window.max() + margin};
  wider.near -= std::min(kRoom * wider.near + depth_resolution(wider), wider.near / 2);
  wider.far *= 1 + kRoom;
  proposer_->submit(
      frame, in_reference_frustum({frame.pose, frame.items, frame.geometry, wider, frame.frame}),
      start);
}

FastTruth::Report FastTruth::settle(const FrameView& frame, std::span<const Outcome> outcomes,
                                    RayScene& rays, Truth& truth) {
  const ItemSet all = ItemSet::all(frame.items.count());
  ItemSet undrawn(frame.items.count());
  ItemSet culled = undrawn;
  for (const Outcome& outcome : outcomes) {
    undrawn |= all - outcome.verdicts.drawn;
    culled |= all - outcome.verdicts.drawn - outcome.verdicts.dropped();
  }

  truth.begin(rays, frame.items, frame.view);
  Hearing hearing(frame, proposer_->read(), truth);
  truth.request_grid(audit_side(frame.view), frame.frame);
  hearing.request_proposed(undrawn);
  request_coarse_depths(frame, culled, hearing);
  hearing.find_witnesses();
  hearing.follow_surprises(culled);

  const ItemSet seen = hearing.seen();
  const ItemSet unproposed = seen - hearing.proposed();
  const uint32_t refuted = (hearing.proposed() - seen).size();
  const uint32_t disputes = refuted + unproposed.size();
  // Edges and ties account for a few items. With more, the rasterizer is not to be trusted.
  const bool is_in_doubt = disputes > (seen | hearing.proposed()).size() / 8;
  // The last stage of a false cull's cause tests it against the depth of the visible items. An item
  // that owns a sample passes, whichever those are. For one that does not, it can matter just which
  // they are, unless they include every owner.
  const bool may_lose = frame.view.orthographic || !(hearing.proposed() & undrawn).empty();
  const bool causes_need_all =
      causes_ == Causes::searched && refuted > 0 && may_lose && !(unproposed & culled).empty();
  if (is_in_doubt || causes_need_all) {
    truth.request({Eigen::Vector2i::Zero(),
                   Eigen::Vector2i(frame.view.size.width - 1, frame.view.size.height - 1)});
    truth.trace_requested();
    return {disputes};
  }
  hearing.estimate_pixels();
  return {disputes, refuted == 0 ? proposer_->host_depth() : nullptr};
}

}  // namespace cull
