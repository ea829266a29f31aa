#include "libcull/analysis/prove/leaks.h"

#include <algorithm>
#include <cmath>

#include "libcull/analysis/prove/leak_finder.h"

namespace cull::proving {
namespace {

/// The first leaks can need a long other side, so more are sought than are kept.
constexpr size_t kLeaksSought = 12;
constexpr size_t kLeaksKept = 3;

float length_of(const Stretch& stretch) {
  return stretch.most - stretch.least;
}

/// Between them they hold every float of a stretch that has at least two.
std::array<Stretch, 2> halves_of(const Stretch& stretch) {
  const float middle =
      std::min(stretch.least + length_of(stretch) / 2, std::nextafter(stretch.most, stretch.least));
  return {{{stretch.least, middle}, {std::nextafter(middle, stretch.most), stretch.most}}};
}

/// Checks every pair of floats that an interval's ends can be along one axis. The ends are grouped
/// by the texels that they touch, and a pair of groups is halved only while it is in doubt.
class AxisSweep {
 public:
  AxisSweep(const LookupModel& model, const LeakFinder& finder, int axis, LeakCheck& check)
      : model_(&model), finder_(&finder), axis_(axis), check_(&check) {}

  /// Narrow intervals come first. Each width gives one leak at most.
  void run(const Stretch& screen) {
    const std::vector<Stretch> lows = places_in(screen, End::low);
    const std::vector<Stretch> highs = places_in(screen, End::high);
    std::vector<size_t> first_highs;
    first_highs.reserve(lows.size());
    for (const Stretch& low : lows) {
      first_highs.push_back(std::ranges::lower_bound(highs, low.least, {}, &Stretch::most) -
                            highs.begin());
    }
    for (size_t width = 0; width < highs.size() && check_->leaks.size() < kLeaksSought; ++width) {
      completions_left_ = 1 + kCompletions / static_cast<int>(highs.size());
      is_width_done_ = false;
      for (size_t i = 0; i < lows.size() && first_highs[i] + width < highs.size(); ++i) {
        examine({lows[i], highs[first_highs[i] + width]});
      }
    }
  }

 private:
  /// How often, over all widths, to seek a whole rectangle for a side that leaks.
  static constexpr int kCompletions = 1 << 14;

  [[nodiscard]] std::vector<Stretch> places_in(const Stretch& screen, End end) const {
    std::vector<Stretch> places;
    for (float start = screen.least; start <= screen.most;) {
      const int place = model_->place_of(axis_, end, start);
      Stretch last_of_it{start, screen.most};
      while (length_of(last_of_it) > 0) {
        const auto [lower, upper] = halves_of(last_of_it);
        last_of_it = model_->place_of(axis_, end, upper.least) == place ? upper : lower;
      }
      places.push_back({start, last_of_it.most});
      start = std::nextafter(last_of_it.most, INFINITY);
    }
    return places;
  }

  void examine(const IntervalClass& ends) {
    if (is_width_done_) return;
    ++check_->interval_classes;
    const auto& [low, high] = ends;
    if (low.least > high.most || !model_->unread_pixel(axis_, ends)) return;

    const float longer = std::max(length_of(low), length_of(high));
    const float start = low.least + std::min(length_of(low) / 2, 0.125F);
    const float end = high.most - std::min(length_of(high) / 2, 0.125F);
    if (start <= end) try_interval({start, end});
    // Once the proof is lost, only intervals with room to spare are of use.
    if (longer <= (check_->reads_everything ? 0 : 0.125F)) return;
    const bool splits_low = length_of(low) == longer;
    for (const Stretch& half : halves_of(splits_low ? low : high)) {
      examine({splits_low ? half : low, splits_low ? high : half});
    }
  }

  void try_interval(const Stretch& side) {
    const std::optional<int> pixel =
        model_->unread_pixel(axis_, {{side.least, side.least}, {side.most, side.most}});
    if (!pixel) return;
    check_->reads_everything = false;
    const std::optional<Leak> leak = finder_->completing(axis_, side, *pixel);
    if (leak) check_->leaks.push_back(*leak);
    is_width_done_ = leak || --completions_left_ == 0;
  }

  const LookupModel* model_;
  const LeakFinder* finder_;
  int axis_;
  LeakCheck* check_;
  int completions_left_ = 0;
  bool is_width_done_ = false;
};

}  // namespace

std::string_view why_axes_prove_nothing(const Recipe& recipe, int samples) {
  if (recipe.footprint.kind >= kernels::kFootprintQuadtree) {
    return "a descent's path depends on both axes at once";
  }
  if (recipe.footprint.filter != kernels::kFilterPoint)
    return "a filter's result depends on depths";
  if (recipe.pyramid.reduction == kernels::kReduceNearest && samples > 1) {
    return "the nearest of a pixel's samples is kept";
  }
  return {};
}

LeakCheck check_for_leaks(const Recipe& recipe, const View& view, uint32_t seed, int tries) {
  const LookupModel model(recipe, view);
  const LeakFinder finder(recipe, view, model);
  LeakCheck check{.loses_nothing = model.loses_nothing()};
  const Eigen::Vector2f pixels(view.size.width, view.size.height);
  for (int axis = 0; axis < 2; ++axis) {
    // Beyond the screen an end is clamped, unless negative padding pulls it back in.
    const float overhang = recipe.rect.padding < 0 ? pixels[axis] : 0;
    AxisSweep(model, finder, axis, check).run({-overhang, pixels[axis] + overhang});
  }
  if (check.reads_everything && why_axes_prove_nothing(recipe, view.samples).empty()) return check;

  generators::Random random(seed);
  for (int attempt = 1; attempt <= tries && check.leaks.size() < kLeaksKept; ++attempt) {
    const float growth = std::min(2 * static_cast<float>(attempt) / tries, 1.0F);
    const auto leak = finder.at_random(random, std::pow(2 * pixels.maxCoeff(), growth));
    if (leak) check.leaks.push_back(*leak);
  }
  std::ranges::stable_sort(check.leaks, {},
                           [](const Leak& leak) { return leak.rectangle.sizes().maxCoeff(); });
  check.leaks.resize(std::min(check.leaks.size(), kLeaksKept));
  return check;
}

}  // namespace cull::proving
