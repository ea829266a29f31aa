#include "libcull/analysis/audit/audit.h"

#include <algorithm>

#include "raster/parallel.h"

namespace cull {
namespace {

using audits::Exposure;

std::string with_hint(std::string_view message, const std::optional<audits::Hint>& hint) {
  return fmt::format("{}{}{}", message, hint ? "; " : "", hint ? hint->text : "");
}

}  // namespace

Audit::Audit(Capture capture, const AuditOptions& options)
    : capture_(std::move(capture)),
      tolerance_(options.tolerance.value_or(capture_.tolerance.value_or(kDepthTolerance))),
      depth_(checked_depth()),
      tester_(depth_, capture_.objects) {}

audits::DepthReading Audit::checked_depth() const {
  if (!(tolerance_ >= 0 && tolerance_ <= 0.1)) {
    throw InputError("the tolerance is a share of the distance from 0 to 0.1, not {}", tolerance_);
  }
  try {
    audits::DepthReading depth(capture_, capture_.conventions, tolerance_);
    depth.check_values();
    return depth;
  } catch (const InputError& error) {
    throw InputError("{}: {}", capture_.source,
                     with_hint(error.what(), audits::convention_hint(capture_, tolerance_)));
  }
}

AuditResult Audit::run(std::span<Observer* const> observers) const {
  const std::vector<CapturedBound>& bounds = capture_.objects.bounds;
  AuditResult result{.tolerance = tolerance_};
  constexpr int64_t kABatch = 1 << 16;
  std::vector<Exposure> exposures(kABatch);
  for (int64_t first = 0; first < std::ssize(bounds); first += kABatch) {
    const int64_t count = std::min(kABatch, std::ssize(bounds) - first);
    parallel_for(count, 64, [&](int64_t i) {
      exposures[i] = tester_.exposure(
          first + i, bounds[first + i].is_drawn ? Exposure::tied : Exposure::shows);
    });
    for (int64_t i = 0; i < count; ++i) {
      const auto object = static_cast<uint32_t>(first + i);
      result.in_view += exposures[i] != Exposure::outside ? 1 : 0;
      if (bounds[object].is_drawn) {
        ++result.drawn;
        if (exposures[i] <= Exposure::hidden) result.missed.push_back(object);
        continue;
      }
      if (exposures[i] == Exposure::hidden) ++result.occluded;
      if (exposures[i] == Exposure::tied) result.marginal.push_back(object);
      if (exposures[i] == Exposure::shows) result.unjustified.push_back(object);
    }
    for (Observer* observer : observers) {
      observer->on_frame(first / kABatch + 1, divide_rounding_up(std::ssize(bounds), kABatch));
    }
  }

  const std::optional<audits::Hint> hint = audits::convention_hint(capture_, tolerance_);
  if (result.in_view == 0) {
    throw InputError("{}: none of its {} objects is in view, so {}", capture_.source, bounds.size(),
                     with_hint("nothing was tested", hint));
  }
  if (hint) result.hints.push_back(*hint);
  result.worst = worst_of(result.unjustified);
  result.near_texels =
      audits::find_near_texels(capture_, depth_, capture_.pyramid.first_shift, tolerance_);
  if (const auto mapping =
          audits::mapping_hint(capture_, depth_, result.near_texels.size(), tolerance_)) {
    result.hints.push_back(*mapping);
  }
  return result;
}

std::vector<Showing> Audit::worst_of(const std::vector<uint32_t>& objects) const {
  std::vector<std::pair<int64_t, uint32_t>> by_area(objects.size());
  parallel_for(std::ssize(objects), 1024, [&](int64_t i) {
    by_area[i] = {-footprint_of(depth_.camera(), capture_.objects, objects[i]).rect.area(),
                  objects[i]};
  });
  const auto most = std::min<int64_t>(std::ssize(objects), 100);
  std::partial_sort(by_area.begin(), by_area.begin() + most, by_area.end());

  // Under wrong conventions many bounds fill the screen, and counting them all would tell no more.
  constexpr uint64_t kEnoughSamples = 1 << 20;
  constexpr int64_t kAtOnce = 6;
  std::vector<Showing> worst;
  uint64_t samples = 0;
  for (int64_t first = 0; first < most && samples < kEnoughSamples; first += kAtOnce) {
    worst.resize(std::min(first + kAtOnce, most));
    parallel_for(std::ssize(worst) - first, 1, [&](int64_t i) {
      const uint32_t object = by_area[first + i].second;
      const std::vector<SamplePlace> places = tester_.showing_samples(object);
      worst[first + i] = showing_at(object, places.at(places.size() / 2));
      worst[first + i].samples = places.size();
    });
    for (const Showing& showing : std::span(worst).subspan(first)) samples += showing.samples;
  }
  std::ranges::stable_sort(worst, std::greater(), &Showing::samples);
  return worst;
}

Showing Audit::showing_at(uint32_t object, SamplePlace place) const {
  const audits::Solid solid(depth_.camera(), capture_.objects, object);
  return {object, 1, place, solid.along(depth_.position(place.x, place.y, place.sample)).entry,
          depth_.distance(place.x, place.y, place.sample)};
}

}  // namespace cull
