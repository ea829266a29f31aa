#include "libcull/methods/software/software_culler.h"

#include <algorithm>
#include <array>
#include <limits>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/capacity.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/software/cell_map.h"
#include "libcull/methods/software/item_tree.h"
#include "libcull/methods/software/occluders.h"
#include "libcull/methods/software/software_account.h"
#include "libcull/scene/rendered.h"

namespace cull::software {
namespace {

constexpr float kLargeOverSmall = 16;
/// In a smaller rectangle, testing an item piece by piece costs much and seldom hides it.
constexpr int kPieceTestArea = 256;

/// The columns of pixels whose occluders are chosen afresh in this frame.
struct Strip {
  int left;
  int end;

  [[nodiscard]] bool touches(Sight sight) const { return sight.right >= left && sight.left < end; }
  [[nodiscard]] bool owns(Sight sight) const {
    const int middle = (sight.left + sight.right) / 2;
    return middle >= left && middle < end;
  }
};

/// Some occluders on trial, and the items that were found hidden once they were drawn.
struct Round {
  std::vector<Occluders::Candidate> drawn;
  std::vector<Sight> hidden;
};

/// Any subset of the real occluders is safe, so each frame draws few:
///
///   1. Draw the pieces kept from the last frame, but for those of one strip, and test all items.
///   2. What passes is a suspect if it was culled last frame or touches the strip.
///   3. Draw what lies before suspects, large surfaces first and then small, testing again.
///   4. Keep those of the new pieces that lie before something that they helped to hide.
class SoftwareCuller final : public Culler {
 public:
  SoftwareCuller(Recipe recipe, InstructionSet set)
      : recipe_(std::move(recipe)), set_(set), buffer_(set) {}

  void prepare(const FrameView& frame) override {
    if (tree_) return;
    tree_.emplace(frame);
    occluders_.emplace(frame);
    exempt_ = exempt_items(recipe_, frame);
    rendered_ = ItemSet::where(frame.items.count(), [&](uint32_t item) {
      return is_rendered(frame.pose, frame.items.object_of(item));
    });
    drawn_ = ItemSet(frame.items.count());
  }

  Outcome cull(const FrameView& frame) override {
    prepare(frame);
    follow_scene(frame);
    const ItemSet dropped = dropped_items(frame);
    ItemSet wanted = rendered_ - dropped;
    if (frame.candidates != nullptr) wanted &= *frame.candidates;
    const Strip strip = begin(frame);
    draw_kept(frame.view.cut ? ItemSet(frame.items.count()) : wanted, strip);

    ItemTree::Findings found = tree_->test(frame, *lens_, buffer_);
    found.inside &= wanted;
    std::erase_if(found.unhidden,
                  [&](const SeenItem& seen) { return !wanted.contains(seen.item); });
    try_occluders(frame.view.size, strip, found.unhidden);

    drawn_ = found.inside & exempt_;
    for (const SeenItem& seen : found.unhidden) drawn_.insert(seen.item);
    Outcome outcome = Outcome::of(Verdicts(frame.items.count()));
    outcome.verdicts.mark_occluded(found.inside);
    outcome.verdicts.mark_drawn(drawn_);
    outcome.verdicts.high |= dropped;
    apply_capacity(recipe_, outcome);
    outcome.pyramid_bytes = buffer_.bytes() + tree_->bytes() + occluders_->bytes();
    outcome.account = &account_.emplace(*lens_, buffer_, exempt_, drawn_);
    return outcome;
  }

  WorkCounts finish(const FrameView& /*frame*/) override {
    return {.triangles = occluders_->triangles_drawn()};
  }

 private:
  void follow_scene(const FrameView& frame) {
    if (recipe_.bypass.aspect > 0) exempt_ = exempt_items(recipe_, frame);
    for (const uint32_t object : frame.pose.changing_objects()) {
      const bool is_there = is_rendered(frame.pose, object);
      for (uint32_t item = frame.items.first_of(object); item < frame.items.end_of(object);
           ++item) {
        is_there ? rendered_.insert(item) : rendered_.erase(item);
      }
    }
  }

  ItemSet dropped_items(const FrameView& frame) {
    if (recipe_.drop.distance == 0 && recipe_.drop.size == 0) return ItemSet(frame.items.count());
    const Recipe rules{.drop = recipe_.drop};
    pack_bounds(rules, frame, exempt_, bounds_);
    return run_test({frustum_params(rules, frame.view), nullptr, bounds_, rendered_, set_})
        .verdicts.dropped();
  }

  Strip begin(const FrameView& frame) {
    const View& view = frame.view;
    const SoftwareSettings& settings = recipe_.software;
    buffer_.clear({view.size.width, view.size.height, view.samples});
    occluders_->begin(frame, lens_.emplace(view, set_), buffer_,
                      settings.budget > 0 ? settings.budget : std::numeric_limits<uint64_t>::max());
    if (view.cut) drawn_ = ItemSet(frame.items.count());
    turn_ = (turn_ + 1) % settings.retry;
    return {view.size.width * turn_ / settings.retry,
            view.size.width * (turn_ + 1) / settings.retry};
  }

  void draw_kept(const ItemSet& wanted, Strip strip) {
    std::vector<Occluders::Candidate> kept = occluders_->recall(wanted);
    std::erase_if(kept, [&](const auto& candidate) { return strip.owns(candidate.sight); });
    occluders_->draw(kept);
    for (const Occluders::Candidate& candidate : kept) occluders_->keep(candidate);
    buffer_.summarize();
  }

  /// Erases the items that turn out hidden.
  void try_occluders(Size size, Strip strip, std::vector<SeenItem>& unhidden) {
    const auto is_suspect = [&](const SeenItem& seen) {
      return !drawn_.contains(seen.item) || strip.touches(seen.sight);
    };
    std::array<Round, 2> rounds;
    auto least_area = static_cast<float>(recipe_.software.min_area * kLargeOverSmall);
    for (Round& round : rounds) {
      cells_.clear(size);
      for (const SeenItem& seen : unhidden) {
        if (is_suspect(seen)) cells_.add(seen.sight);
      }
      for (const SeenItem& seen : unhidden) {
        if (area_of(seen.sight) < least_area || !cells_.has_any_behind(seen.sight)) continue;
        occluders_->gather(seen, least_area, round.drawn);
      }
      std::erase_if(round.drawn,
                    [&](const auto& piece) { return !cells_.has_any_behind(piece.sight); });
      occluders_->draw(round.drawn);
      const bool is_last = &round == &rounds.back();
      std::erase_if(unhidden, [&](const SeenItem& seen) {
        if (!is_last && !is_suspect(seen)) return false;
        const bool is_hidden =
            buffer_.hides(seen.sight) || (is_last && area_of(seen.sight) >= kPieceTestArea &&
                                          occluders_->hides_every_piece(seen.item));
        if (is_hidden) round.hidden.push_back(seen.sight);
        return is_hidden;
      });
      least_area /= kLargeOverSmall;
    }

    cells_.clear(size);
    for (auto round = rounds.rbegin(); round != rounds.rend(); ++round) {
      for (const Sight sight : round->hidden) cells_.add(sight);
      for (const Occluders::Candidate& piece : round->drawn) {
        if (cells_.has_any_behind(piece.sight)) occluders_->keep(piece);
      }
    }
  }

  Recipe recipe_;
  InstructionSet set_;
  std::optional<ItemTree> tree_;
  std::optional<Occluders> occluders_;
  ItemSet exempt_;
  ItemSet rendered_;
  ItemSet drawn_;  ///< In the last frame, until this one's verdicts are in.
  int turn_ = 0;

  // The frame in hand.
  std::optional<Lens> lens_;
  TileBuffer buffer_;
  CellMap cells_;
  PackedBounds bounds_;
  std::optional<SoftwareAccount> account_;
};

}  // namespace
}  // namespace cull::software

namespace cull {

std::unique_ptr<Culler> make_software_culler(const Recipe& recipe, InstructionSet set) {
  return std::make_unique<software::SoftwareCuller>(recipe, set);
}

}  // namespace cull
