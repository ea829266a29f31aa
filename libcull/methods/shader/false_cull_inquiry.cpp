// The experiments that find why a shader culled something visible.
#include <algorithm>
#include <utility>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/inquiry.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/lost_pixels.h"
#include "libcull/methods/shader/plain_camera.h"
#include "libcull/methods/shader/shader_account.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

/// Each experiment keeps the changes of those before it.
class ShaderAccount::FalseCullInquiry {
 public:
  FalseCullInquiry(ShaderAccount& account, std::span<const uint32_t> items, Hindsight& hindsight)
      : account_(account),
        rig_(account.rig_),
        evidence_(account.evidence_),
        hindsight_(hindsight),
        frame_(hindsight.frame()),
        inquiry_(items, FalseCause::unjustified),
        inputs_(rig_.recipe()),
        depth_(evidence_.depth),
        depth_view_(evidence_.depth_view),
        lookup_view_(evidence_.lookup_view) {}

  std::vector<FalseCause> run() && {
    if (depth_ == nullptr) return inquiry_.causes;
    pyramid_ = &account_.tested_pyramid();
    for (const auto step : {&FalseCullInquiry::try_apart, &FalseCullInquiry::try_rewired,
                            &FalseCullInquiry::try_unrounded, &FalseCullInquiry::try_exact_pyramid,
                            &FalseCullInquiry::try_lookup, &FalseCullInquiry::try_true_inputs}) {
      if (!inquiry_.open.empty()) (this->*step)();
    }
    return inquiry_.causes;
  }

 private:
  /// By place among the open items. They go a few at a time, which no list is too short for.
  ItemSet drawn(ShaderRig& rig, ShaderPyramid& pyramid, float distance_scale = 1) const {
    constexpr size_t kAtATime = 32;
    const std::span<const uint32_t> open = inquiry_.open;
    ItemSet places(open.size());
    for (size_t first = 0; first < open.size(); first += kAtATime) {
      const PackedBounds bounds = listed_bounds(
          inputs_, frame_, open.subspan(first, std::min(kAtATime, open.size() - first)),
          distance_scale);
      places.words()[first / kAtATime] =
          rig.drawn_at_rest({frame_.view, lookup_view_, pyramid, bounds}).words()[0];
    }
    return places;
  }

  void blame(FalseCause cause, const ItemSet& places) {
    inquiry_.settle(
        [&](size_t i) { return places.contains(i) ? std::optional(cause) : std::nullopt; });
  }

  void rebuild_and_blame(FalseCause cause) {
    if (inquiry_.open.empty()) return;
    exact_.build(inputs_, *depth_, depth_view_, evidence_.frame);
    blame(cause, drawn(rig_, *(pyramid_ = &exact_)));
  }

  /// What is drawn away from the other items and with no history was lost to one of those.
  void try_apart() {
    const ItemSet apart = drawn(rig_, *pyramid_);
    if (apart.empty()) return;
    const uint32_t count = frame_.items.count();
    const auto among = [&](const std::vector<uint32_t>& items) {
      return rig_.drawn_at_rest(
          {frame_.view, lookup_view_, *pyramid_, listed_bounds(inputs_, frame_, items)});
    };
    const bool overflows =
        among(std::vector(count, inquiry_.open[apart.to_list().front()])).size() < count;
    const ItemSet among_all = among(ItemSet::all(count).to_list());
    const bool remembers = rig_.has_history() || inputs_.schedule.latency > 0;
    inquiry_.settle([&](size_t i) -> std::optional<FalseCause> {
      if (!apart.contains(i)) return std::nullopt;
      if (remembers && among_all.contains(inquiry_.open[i])) return FalseCause::stale;
      if (overflows) return FalseCause::overflow;
      return among_all.contains(inquiry_.open[i]) ? FalseCause::unjustified : FalseCause::mapping;
    });
  }

  void try_rewired() {
    if (account_.rewiring_.empty()) return;
    Recipe rewired = inputs_;
    for (const std::string& assignment : account_.rewiring_) apply_override(rewired, assignment);
    ShaderRig rig(rewired);
    ShaderPyramid pyramid;
    rig.reduce(pyramid, *depth_, depth_view_, evidence_.frame);
    blame(FalseCause::projection, drawn(rig, pyramid));
  }

  void try_unrounded() {
    if (inputs_.pyramid.storage == kernels::kStorageF32 && !inputs_.bounds.float_world) return;
    inputs_.pyramid.storage = kernels::kStorageF32;
    inputs_.bounds.float_world = false;
    depth_ = evidence_.precise_depth;
    ShaderRig(inputs_).reduce(unrounded_, *depth_, depth_view_, evidence_.frame);
    blame(FalseCause::rounding, drawn(rig_, *(pyramid_ = &unrounded_)));
  }

  void try_exact_pyramid() {
    const Recipe before = std::exchange(inputs_, with_exact_reduction(inputs_));
    const bool reduces = inputs_.shader->replaces(ShaderPhase::reduce);
    if (!reduces && have_same_settings(before, inputs_)) return;
    // Such a pyramid serves any right lookup. The exact one also spreads a pixel into the texel
    // beside its own, which could rescue a wrong lookup and so take the blame for it.
    if (depth_view_.samples == 1 && pyramid_->keeps_every_centre(inputs_, depth_view_)) return;
    pyramid_ = &exact_;
    exact_.build(inputs_, *depth_, depth_view_, evidence_.frame);
    const ItemSet mended = drawn(rig_, exact_);
    if (mended.empty()) return;
    const bool is_rounded = reduces && pixels_lost_by(rig_, depth_view_).empty();
    blame(is_rounded ? FalseCause::rounding : FalseCause::reduction, mended);
  }

  /// For the items that our kernels keep on the same inputs, so that the fault is in the test.
  void try_lookup() {
    Recipe exact = exact_test_of(inputs_);
    exact.pyramid = inputs_.pyramid;
    exact.decision = Recipe().decision;
    CpuPyramid reference;
    reference.build(*depth_, pyramid_params(exact, depth_view_, evidence_.frame));
    const PackedBounds bounds = listed_bounds(inputs_, frame_, inquiry_.open);
    const std::vector<kernels::Trace> traces =
        trace_test({occlusion_params(exact, frame_.view, lookup_view_, reference.params()),
                    &reference, bounds, ItemSet::all(bounds.count())});

    const ItemSet nearer = drawn(rig_, *pyramid_, static_cast<float>(1 - exact.decision.bias));

    ShaderPyramid& painted = account_.blank_pyramid();
    const float sky = painted.sky();
    const float wall = painted.wall();
    painted.paint([&](int, int, int) { return sky; });
    const ItemSet under_sky = drawn(rig_, painted);
    // A test that keeps the farthest of its texels sees sky on one of the two chessboards.
    ItemSet on_a_board(inquiry_.open.size());
    for (int parity = 0; parity < 2 && !(under_sky - on_a_board).empty(); ++parity) {
      painted.paint([&](int, int x, int y) { return (x + y) % 2 == parity ? sky : wall; });
      on_a_board |= drawn(rig_, painted);
    }

    inquiry_.settle([&](size_t i) -> std::optional<FalseCause> {
      const kernels::Trace& trace = traces[i];
      if (trace.verdict != kernels::kVerdictDrawn) return std::nullopt;
      if (trace.skip == kernels::kSkipNearPlane) return FalseCause::near_plane;
      if (under_sky.contains(i) && !on_a_board.contains(i)) return FalseCause::reduction;
      const double behind = distance_of(
          depth_view_, kernels::decode_nearness(kernels::kEncodingReverse, trace.farthest));
      const bool is_tie = behind < trace.nearest_distance * (1 + exact.decision.bias);
      if (is_tie ? nearer.contains(i) : under_sky.contains(i) && !compares_rightly(trace, behind)) {
        return FalseCause::compare;
      }
      const double distance = trace.nearest_distance * (is_tie ? 1 - exact.decision.bias : 1);
      if (is_drawn_through_plain_camera(trace, distance)) return FalseCause::projection;
      if (!under_sky.contains(i)) return FalseCause::unjustified;
      return is_drawn_before_wall(inquiry_.open[i], behind) ? FalseCause::footprint
                                                            : FalseCause::compare;
    });
  }

  /// Whether it keeps the bound's depth before a flat wall at the farthest distance under it.
  bool compares_rightly(const kernels::Trace& trace, double behind) {
    if (std::isinf(behind)) return true;
    const PlainCamera plain(inputs_, lookup_view_, {64, 64},
                            {Eigen::Vector2d(30, 30), Eigen::Vector2d(34, 34)},
                            trace.nearest_distance);
    flat_.build(inputs_, flat_depth(plain.view, behind), plain.view);
    return rig_.drawn_at_rest({plain.view, plain.view, flat_, plain.bounds}).contains(0);
  }

  /// If not, it makes no difference which texels are read.
  bool is_drawn_before_wall(uint32_t item, double distance) {
    if (std::isinf(distance)) return true;
    flat_.build(inputs_, flat_depth(depth_view_, distance), depth_view_);
    const PackedBounds bounds = listed_bounds(inputs_, frame_, {&item, 1});
    return rig_.drawn_at_rest({frame_.view, lookup_view_, flat_, bounds}).contains(0);
  }

  /// The same texels and the same depth, with no render scale, jitter or slant.
  bool is_drawn_through_plain_camera(const kernels::Trace& trace, double nearest) {
    const Size size = pyramid_->extent();
    Eigen::AlignedBox2d rectangle(Eigen::Vector2d(trace.left, trace.top),
                                  Eigen::Vector2d(trace.right, trace.bottom));
    // Past a scaled viewport lies sky, which a shader that clamps never reads.
    if (const Size viewport = lookup_view_.size; viewport != lookup_view_.texture_size) {
      rectangle.max() = rectangle.max().cwiseMin(Eigen::Vector2d(viewport.width, viewport.height));
    }
    if (pyramid_->is_upside_down())
      rectangle.translate(Eigen::Vector2d(0, size.height - lookup_view_.size.height));
    const auto is_drawn = [&](const View& like, double distance) {
      const PlainCamera plain(inputs_, like, size, rectangle, distance);
      return rig_.drawn_at_rest({plain.view, plain.view, *pyramid_, plain.bounds}).contains(0);
    };
    if (is_drawn(lookup_view_, nearest)) return true;
    if (!lookup_view_.orthographic) return false;
    // A shader that knows only perspective needs that, at the distance that gives the same depth.
    View perspective = lookup_view_;
    perspective.orthographic = false;
    const bool holds_distances = inputs_.depth.encoding > kernels::kEncodingStandard;
    return is_drawn(perspective,
                    holds_distances
                        ? nearest
                        : distance_of(perspective, reverse_depth_of(lookup_view_, nearest)));
  }

  /// The cull follows from what the shader was given, so that is made true, piece by piece.
  void try_true_inputs() {
    auto& bounds = inputs_.bounds;
    if (bounds.shape == BoundShape::untransformed) bounds.shape = BoundShape::oriented_box;
    bounds.inflate = std::max(bounds.inflate, 0.0);
    bounds.unposed = false;
    blame(FalseCause::bounds, drawn(rig_, *pyramid_));

    if (inputs_.pyramid.cover != kernels::kCoverExact || inputs_.pyramid.first_sample_only) {
      inputs_.pyramid.cover = kernels::kCoverExact;
      inputs_.pyramid.first_sample_only = false;
      rebuild_and_blame(FalseCause::sampling);
    }
    if (depth_ != evidence_.faithful_depth) {
      depth_ = evidence_.faithful_depth;
      rebuild_and_blame(FalseCause::occluder);
    }
    if (evidence_.is_current) return;
    depth_ = &hindsight_.true_depth();
    depth_view_ = lookup_view_ = frame_.view;
    rebuild_and_blame(FalseCause::stale);
  }

  ShaderAccount& account_;
  ShaderRig& rig_;
  const Evidence& evidence_;
  Hindsight& hindsight_;
  const FrameView& frame_;
  Inquiry<FalseCause> inquiry_;

  Recipe inputs_;  ///< It says how bounds and pyramids are made.
  DepthRef depth_;
  View depth_view_;
  View lookup_view_;
  ShaderPyramid* pyramid_ = nullptr;
  ShaderPyramid unrounded_;
  ShaderPyramid exact_;
  ShaderPyramid flat_;
};

std::vector<FalseCause> ShaderAccount::of_false_culls(std::span<const uint32_t> items,
                                                      Hindsight& hindsight) {
  return FalseCullInquiry(*this, items, hindsight).run();
}

}  // namespace cull
