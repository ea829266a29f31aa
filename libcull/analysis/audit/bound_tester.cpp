#include "libcull/analysis/audit/bound_tester.h"

#include <algorithm>
#include <bit>

#include "raster/parallel.h"

namespace cull::audits {

BoundTester::BoundTester(const DepthReading& depth, const CapturedObjects& objects)
    : depth_(&depth), objects_(&objects) {
  Size size = depth.camera().size();
  const auto add_level = [&](const auto& most_at) {
    Level level{size.width, std::vector<float>(size_t{1} * size.width * size.height)};
    parallel_for(size.height, 32, [&](int64_t y) {
      for (int x = 0; x < size.width; ++x) {
        level.most_distances[y * size.width + x] = most_at(x, static_cast<int>(y));
      }
    });
    levels_.push_back(std::move(level));
  };
  add_level([&](int x, int y) {
    double most = 0;
    for (int sample = 0; sample < depth.samples(); ++sample) {
      most = std::max(most, depth.most_distance(x, y, sample));
    }
    constexpr double kRoundsUp = 1 + 0x1p-23;
    return most < 1e38 ? static_cast<float>(most * kRoundsUp)
                       : std::numeric_limits<float>::infinity();
  });
  while (size.width > 1 || size.height > 1) {
    const Size finer = size;
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
    const float* source = levels_.back().most_distances.data();
    add_level([&](int x, int y) {
      const float* upper = source + int64_t{2} * y * finer.width;
      const float* lower = 2 * y + 1 < finer.height ? upper + finer.width : upper;
      const int left = 2 * x;
      const int right = std::min(left + 1, finer.width - 1);
      return std::max({upper[left], upper[right], lower[left], lower[right]});
    });
  }
}

template <class Visit>
struct BoundTester::Search {
  /// Looks at the texels of a level over these pixels, and returns whether the search is over.
  bool within(const PixelRect& pixels, int level) {
    for (int y = pixels.top >> level; y <= pixels.bottom >> level; ++y) {
      for (int x = pixels.left >> level; x <= pixels.right >> level; ++x) {
        const double most = tester.levels_[level].at(x, y);
        if (nearest > most) continue;
        if (level == 0 ? at_pixel(x, y) : below_texel(pixels, level, x, y, most)) return true;
      }
    }
    return false;
  }

  bool below_texel(const PixelRect& pixels, int level, int x, int y, double most) {
    const PixelRect part =
        pixels.within({x << level, y << level, ((x + 1) << level) - 1, ((y + 1) << level) - 1});
    const Stretch stretch = solid.along_any(part);
    return !stretch.empty() && stretch.entry <= most && within(part, level - 1);
  }

  bool at_pixel(int x, int y) {
    const DepthReading& depth = *tester.depth_;
    for (int sample = 0; sample < depth.samples(); ++sample) {
      const Eigen::Vector2d position = depth.position(x, y, sample);
      const Stretch stretch = is_widened ? solid.along_snapped(position) : solid.along(position);
      if (stretch.empty()) continue;
      const SamplePlace place{static_cast<uint16_t>(x), static_cast<uint16_t>(y),
                              static_cast<uint8_t>(sample)};
      if (visit(place, stretch.entry)) return true;
    }
    return false;
  }

  const BoundTester& tester;
  const Solid& solid;
  double nearest;
  const Visit& visit;
  bool is_widened = false;
};

int BoundTester::level_for(const PixelRect& rect) {
  const auto longest =
      static_cast<unsigned>(std::max(rect.right - rect.left, rect.bottom - rect.top));
  return static_cast<int>(std::bit_width(longest));
}

bool BoundTester::is_clear_of_edges(const Solid& solid, SamplePlace place) const {
  const Eigen::Vector2d position = depth_->position(place.x, place.y, place.sample);
  const double least = depth_->least_distance(place.x, place.y, place.sample);
  return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int corner) {
    const Eigen::Vector2d offset(corner & 1 ? kSnap : -kSnap, corner & 2 ? kSnap : -kSnap);
    const Stretch stretch = solid.along(position + offset);
    return !stretch.empty() && stretch.entry < least;
  });
}

Exposure BoundTester::exposure(size_t object, Exposure enough) const {
  const auto [rect, nearest] = footprint_of(depth_->camera(), *objects_, object);
  if (rect.empty()) return Exposure::outside;
  const int level = level_for(rect);
  const Level& texels = levels_[level];
  const PixelRect corners{rect.left >> level, rect.top >> level, rect.right >> level,
                          rect.bottom >> level};
  if (nearest >
      std::max({texels.at(corners.left, corners.top), texels.at(corners.right, corners.top),
                texels.at(corners.left, corners.bottom),
                texels.at(corners.right, corners.bottom)})) {
    return Exposure::hidden;
  }
  const Solid solid(depth_->camera(), *objects_, object);
  Exposure found = Exposure::hidden;
  const auto visit = [&](SamplePlace place, double entry) {
    if (entry > depth_->most_distance(place.x, place.y, place.sample)) return false;
    const bool shows = enough == Exposure::shows && is_clear_of_edges(solid, place);
    found = shows ? Exposure::shows : Exposure::tied;
    return found >= enough;
  };
  // The doubt at an edge goes in favour of what the engine did.
  Search<decltype(visit)> search{*this, solid, nearest, visit, objects_->bounds[object].is_drawn};
  // One ray through the middle settles most bounds that show.
  if (!search.at_pixel((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2))
    search.within(rect, level);
  return found;
}

std::vector<SamplePlace> BoundTester::showing_samples(size_t object) const {
  const auto [rect, nearest] = footprint_of(depth_->camera(), *objects_, object);
  if (rect.empty()) return {};
  const Solid solid(depth_->camera(), *objects_, object);
  std::vector<SamplePlace> places;
  const auto visit = [&](SamplePlace place, double entry) {
    if (entry < depth_->least_distance(place.x, place.y, place.sample)) places.push_back(place);
    return false;
  };
  Search<decltype(visit)>{*this, solid, nearest, visit}.within(rect, level_for(rect));
  return places;
}

}  // namespace cull::audits
