#include "libcull/analysis/prove/prove.h"

#include <algorithm>
#include <set>

#include "libcull/analysis/prove/set_designer.h"
#include "libcull/analysis/replay.h"
#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/controls.h"
#include "libcull/methods/shader/shader_rig.h"
#include "libcull/methods/shader/view_kinds.h"
#include "raster/parallel.h"

namespace cull {
namespace {

using proving::Experiment;
using proving::Loss;

/// Tries to break a recipe, mending each cause that it finds so that it cannot mask the next.
class Prover {
 public:
  Prover(const Recipe& recipe, const ProofOptions& options, std::span<Observer* const> observers)
      : proof_{.recipe = recipe, .options = options, .mended_recipe = recipe},
        observers_(observers) {}

  Proof run() && {
    if (recipe().shader) search_holes();
    settle_lookup();
    const size_t before_search = proof_.findings.size();
    search();
    // What the search has mended may have kept a leak from showing in a scene.
    if (proof_.findings.size() > before_search && !lookup_.reads_everything) settle_lookup();
    for (size_t index = 0; index < kFalseCauses; ++index) {
      const auto cause = static_cast<FalseCause>(index);
      if (cause != FalseCause::unjustified || has_found(cause)) proof_.parts.push_back(part(cause));
    }
    return std::move(proof_);
  }

 private:
  [[nodiscard]] const Recipe& recipe() const { return proof_.mended_recipe; }
  [[nodiscard]] const ProofOptions& options() const { return proof_.options; }
  [[nodiscard]] bool has_found(FalseCause cause) const {
    return std::ranges::contains(proof_.findings, cause, &Finding::cause);
  }

  /// A step of the work is done. How many are left depends on what is found.
  void report_progress() {
    constexpr int64_t kUsualScenes = 64;
    ++steps_;
    const int64_t total =
        std::max(kUsualScenes + options().sizes.count() / kSizesAStep, steps_ + 1);
    for (Observer* observer : observers_) observer->on_frame(steps_, total);
  }

  /// At the smallest size, the largest, and some between, until one gives a false cull.
  void search_holes() {
    constexpr int kSizesBetween = 30;
    constexpr double kNarrowLens = 0.5;
    constexpr double kWideLens = 2;
    ShaderRig rig(recipe());
    check_controls(rig);
    std::vector<Size> sizes = some_sizes(kSizesBetween);
    std::ranges::stable_sort(sizes, {}, [](Size size) { return size.width + size.height; });
    const int holes = sizes.size() == 1 ? 24 : 4;
    for (const Size size : sizes) {
      proving::SetDesigner designer(recipe(), size, options().samples, options().seed);
      if (confirms_a_hole(designer, rig, holes, kNarrowLens)) return;
      // Only a wide lens makes a sphere's rectangle oblong, as those of boxes always are.
      if (recipe().bounds.shape >= BoundShape::sphere &&
          confirms_a_hole(designer, rig, holes, kWideLens))
        return;
    }
  }

  bool confirms_a_hole(proving::SetDesigner& designer, ShaderRig& rig, int holes,
                       double half_slope) {
    constexpr size_t kEnoughLeaks = 8;
    ShaderPyramid pyramid;
    std::vector<proving::HoleLeak> leaks;
    for (const Eigen::Vector2i& hole : designer.holes_for(rig, holes)) {
      if (auto leak = designer.leak_through(hole, half_slope, rig, pyramid))
        leaks.push_back(std::move(*leak));
      proof_.hole_bounds += proving::SetDesigner::kBoundsAHole;
      report_progress();
      if (leaks.size() == kEnoughLeaks) break;
    }
    std::ranges::stable_sort(leaks, {}, &proving::HoleLeak::pixels);
    const bool is_confirmed = std::ranges::any_of(
        leaks, [&](const proving::HoleLeak& leak) { return pursue(leak.experiment); });
    has_unconfirmed_leak_ = !is_confirmed && (has_unconfirmed_leak_ || !leaks.empty());
    return is_confirmed;
  }

  void settle_lookup() {
    while (recipe().method == Method::hzb && !recipe().shader && confirms_a_leak()) {
    }
  }

  /// Checks every size, and plays the leaks that the kernels have until one is a false cull.
  bool confirms_a_leak() {
    constexpr int64_t kRandomRectangles = 1 << 17;
    const SizeRange& sizes = options().sizes;
    std::vector<proving::LeakCheck> checks(sizes.count());
    const int tries = static_cast<int>(std::max<int64_t>(kRandomRectangles / sizes.count(), 128));
    for (int64_t first = 0; first < sizes.count(); first += kSizesAStep) {
      parallel_for(std::min(kSizesAStep, sizes.count() - first), 1, [&](int64_t offset) {
        const int64_t index = first + offset;
        const Size size = sizes.at(index);
        const View view{.size = size, .texture_size = size, .samples = options().samples};
        checks[index] = proving::check_for_leaks(recipe(), view, options().seed + index, tries);
      });
      report_progress();
    }

    lookup_ = {};
    std::vector<int64_t> leaking;
    for (int64_t index = 0; index < sizes.count(); ++index) {
      const proving::LeakCheck& check = checks[index];
      lookup_.loses_nothing = lookup_.loses_nothing && check.loses_nothing;
      lookup_.reads_everything =
          lookup_.reads_everything && check.reads_everything && check.leaks.empty();
      lookup_.interval_classes += check.interval_classes;
      if (!check.leaks.empty()) leaking.push_back(index);
    }
    // The smallest size first; but a wall may have to be larger to count as an occluder.
    std::ranges::stable_sort(
        leaking, {}, [&](int64_t index) { return sizes.at(index).width + sizes.at(index).height; });
    const int64_t attempts = std::min<int64_t>(std::ssize(leaking), 8);
    for (int64_t attempt = 0; attempt < attempts; ++attempt) {
      const int64_t index =
          leaking[(std::ssize(leaking) - 1) * attempt / std::max<int64_t>(attempts - 1, 1)];
      const proving::SetDesigner designer(recipe(), sizes.at(index), options().samples, 0);
      for (const proving::Leak& leak : checks[index].leaks) {
        if (pursue(designer.showing(leak, recipe()))) return true;
      }
    }
    proof_.interval_classes = lookup_.interval_classes;
    return false;
  }

  /// The last, the first, and up to so many others.
  [[nodiscard]] std::vector<Size> some_sizes(int between) const {
    const SizeRange& sizes = options().sizes;
    generators::Random random(options().seed);
    std::vector<Size> searched{sizes.last};
    for (int i = 0; i <= between; ++i) {
      const Size size = sizes.at(i == 0 ? 0 : random.below(sizes.count()));
      if (!std::ranges::contains(searched, size)) searched.push_back(size);
    }
    return searched;
  }

  void search() {
    for (const Size& size : some_sizes(2)) search_at(size);
  }

  void search_at(Size size) {
    proving::SetDesigner designer(recipe(), size, options().samples, options().seed);
    if (const int capacity = recipe().output.capacity; can_fill(capacity)) {
      pursue(designer.over_capacity(capacity));
    }
    // Before anything stale is found, because that is mended by having no slots at all.
    if (!options().is_static && recipe().schedule.latency > 0) {
      pursue(designer.slots_vacated(1 + recipe().schedule.hold));
    }

    // A small image holds fewer probes, and is quicker to play.
    constexpr int64_t kSamplesToSpend = 1 << 21;
    constexpr uint64_t kProbesToSpend = 4000;
    const int64_t samples = int64_t{size.width} * size.height * options().samples;
    const int64_t rounds =
        std::clamp<int64_t>(kSamplesToSpend / samples, 1, samples < 256 ? 48 : 16);
    const uint64_t enough_objects = proof_.objects + kProbesToSpend;
    for (int64_t round = 0; round < rounds; ++round) {
      pursue(designer.filled_view());
      pursue(designer.ball_in_corner());
      if (proof_.objects >= enough_objects) continue;
      for (const proving::Camera camera : proving::kCameras) pursue(designer.peepholes(camera));
      pursue(designer.barely_in_front(proving::Camera::plain));
      pursue(designer.barely_in_front(proving::Camera::orthographic));
    }
    // These need a bound that is where it should be, so they follow the mends for that.
    pursue(designer.across_near_plane(true));
    pursue(designer.across_near_plane(false));
    pursue(designer.behind_cover(faults::as_fence, "an alpha-masked fence"));
    pursue(designer.behind_cover(faults::as_glass, "glass"));
    pursue(designer.behind_cover(faults::facing_away, "a wall that faces away"));
    if (options().is_static) return;
    pursue(designer.door_opened());
    pursue(designer.moving_crowd());
  }

  static bool can_fill(int capacity) {
    return capacity > 0 && capacity <= proving::SetDesigner::kMostFillers;
  }

  /// Returns whether the experiment showed a new cause.
  bool pursue(const Experiment& experiment) {
    if (experiment.probes.empty() || !unsupported_kind(recipe(), experiment.view()).empty())
      return false;
    report_progress();
    ++proof_.scenes;
    proof_.objects += experiment.probes.size();
    for (bool is_fruitful = false;; is_fruitful = true) {
      std::vector<Loss> losses = losses_in(experiment, recipe());
      std::erase_if(losses, [&](const Loss& loss) {
        if (has_found(loss.cause) && !recipe().shader) uncured_.insert(loss.cause);
        return has_found(loss.cause);
      });
      if (losses.empty()) return is_fruitful;
      record(experiment, std::ranges::min(losses, {}, &Loss::cause));
    }
  }

  void record(Experiment experiment, Loss loss) {
    const Recipe* shown_with = &recipe();
    if (options().shrinks) {
      shrink(experiment, loss, recipe());
      const std::optional<Loss> unmended =
          proof_.findings.empty() ? std::nullopt
                                  : first_loss_to(loss.cause, experiment, proof_.recipe);
      if (unmended) {
        shown_with = &proof_.recipe;
        loss = *unmended;
      }
    }
    Counterexample counterexample{scene_for(experiment, *shown_with),
                                  path_for(experiment, *shown_with),
                                  differences(proof_.recipe, *shown_with)};
    counterexample.path.front().shots.resize(loss.frame + 1);
    const Recipe better = mended(recipe(), loss.cause);
    proof_.findings.push_back({loss.cause, experiment.view().size, experiment.situation,
                               loss.samples, differences(recipe(), better),
                               std::move(counterexample)});
    proof_.mended_recipe = better;
  }

  [[nodiscard]] ProofPart lookup_part(FalseCause cause) const {
    if (recipe().method != Method::hzb) return {cause, Assurance::skipped, "there is no pyramid"};
    if (recipe().shader) {
      return {cause, Assurance::searched,
              has_unconfirmed_leak_
                  ? "a bound over a hole was culled, but no scene tried lost an object"
                  : "a shader can be tried, but not proved"};
    }
    const std::string_view obstacle = proving::why_axes_prove_nothing(recipe(), options().samples);
    // A tap can keep every pixel, and yet in another texel than the one over it.
    const bool keeps_farthest = lookup_.loses_nothing &&
                                recipe().pyramid.cover == kernels::kCoverExact &&
                                recipe().pyramid.reduction == kernels::kReduceFarthest;
    if ((cause == FalseCause::reduction && keeps_farthest) ||
        (lookup_.reads_everything && obstacle.empty())) {
      return {cause, Assurance::proved};
    }
    return {cause, Assurance::searched,
            lookup_.reads_everything
                ? obstacle
                : "some pixels can go unread, but no scene tried lost an object"};
  }

  [[nodiscard]] ProofPart part(FalseCause cause) const {
    if (uncured_.contains(cause)) return {cause, Assurance::failed, "and still does with the mend"};
    if (has_found(cause)) return {cause, Assurance::failed};
    if (cause == FalseCause::reduction || cause == FalseCause::footprint) return lookup_part(cause);
    if (cause == FalseCause::portal &&
        !std::ranges::contains(methods_of(recipe()), Method::portals)) {
      return {cause, Assurance::skipped, "there are no portals"};
    }
    if (options().is_static && (cause == FalseCause::stale || cause == FalseCause::mapping)) {
      return {cause, Assurance::skipped, "nothing moves"};
    }
    const int capacity = recipe().output.capacity;
    if (cause == FalseCause::overflow && capacity > 0 && !can_fill(capacity)) {
      return {cause, Assurance::skipped, "the list is too long to fill, but it can overflow"};
    }
    return {cause, Assurance::searched};
  }

  static constexpr int64_t kSizesAStep = 256;

  Proof proof_;
  std::span<Observer* const> observers_;
  int64_t steps_ = 0;
  bool has_unconfirmed_leak_ = false;
  std::set<FalseCause> uncured_;
  proving::LeakCheck lookup_;  ///< Over all sizes, for the recipe as last checked.
};

}  // namespace

std::string_view name_of(Assurance assurance) {
  constexpr std::string_view kNames[] = {"proved", "searched", "skipped", "failed"};
  return kNames[static_cast<int>(assurance)];
}

Proof prove(const Recipe& recipe, const ProofOptions& options,
            std::span<Observer* const> observers) {
  check_recipe(recipe);
  check_size_range(options.sizes, options.samples);
  Recipe placed = recipe;
  if (!options.device.empty()) {
    if (!recipe.shader) throw InputError("a device can be chosen only for a recipe with a shader");
    edit_shader(placed).vulkan.device = options.device;
  }
  return Prover(placed, options, observers).run();
}

}  // namespace cull
