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
  constexpr size_t kMostMeasured = 100;
  std::vector<std::pair<int64_t, uint32_t>> by_area(objects.size());
  std::ranges::transform(objects, by_area.begin(), [&](uint32_t object) {
    return std::pair(-audits::footprint_of(depth_.camera(), capture_.objects, object).rect.area(),
                     object);
  });
  std::vector<Showing> worst(std::min(objects.size(), kMostMeasured));
  std::partial_sort(by_area.begin(), by_area.begin() + std::ssize(worst), by_area.end());
  parallel_for(std::ssize(worst), 1, [&](int64_t i) {
    const std::vector<SamplePlace> places = tester_.showing_samples(by_area[i].second);
    worst[i] = showing_at(by_area[i].second, places.at(places.size() / 2));
    worst[i].samples = places.size();
  });
  std::ranges::stable_sort(worst, std::greater(), &Showing::samples);
  return worst;
}

Showing Audit::showing_at(uint32_t object, SamplePlace place) const {
  const audits::Solid solid(depth_.camera(), capture_.objects, object);
  return {object, 1, place, solid.along(depth_.position(place.x, place.y, place.sample)).entry,
          depth_.distance(place.x, place.y, place.sample)};
}

}  // namespace cull
