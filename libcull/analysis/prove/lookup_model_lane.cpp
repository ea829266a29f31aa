#include <algorithm>
#include <cmath>

#include "libcull/analysis/prove/lookup_model.h"
#include "libcull/methods/hzb/kernel_params.h"
// Last, because of its macros.
#include "libcull/kernels/one_lane.h"

KERNEL_BEGIN
namespace {

/// The pyramid of a wall at reverse depth 1 with one pixel open, worked out as it is read.
struct Pyramid {
  const std::array<std::vector<proving::Holders>, 2>& holders;
  Eigen::Vector2i hole;
};

Int pyramid_texel(const Pyramid& pyramid, Int level, Int x, Int y, Mask wanted) {
  const auto holds = [&](int axis, int texel) {
    const proving::Holders& holders = pyramid.holders[axis][level[0]];
    return holders.first[pyramid.hole[axis]] <= texel && texel <= holders.last[pyramid.hole[axis]];
  };
  return bits_of(splat(any_lane(wanted) && holds(0, x[0]) && holds(1, y[0]) ? 0.0F : 1.0F));
}

}  // namespace
KERNEL_END

#include "libcull/kernels/test_bound.h"

namespace cull::proving {
namespace {

using namespace one_lane;

constexpr int kNoTexel = 1 << 30;
constexpr float kOffScreen = 1e6F;

const LookupAxis& axis_of(const Lookup& lookup, int axis) {
  return axis == 0 ? lookup.x : lookup.y;
}

/// With no margin: the ends stand for those of a projected bound that has been grown by it.
KERNEL Interval interval_between(const Lookup& lookup, int axis, float low, float high) {
  return interval_of(lookup, axis_of(lookup, axis), {splat(low), splat(high)}, splat(0.0F));
}

/// Follows the holders of each pixel from a level's source into the level. `blends` is whether a
/// texel of several sources can come out nearer than one of them.
Holders next_holders(const Holders& source, const ReduceAxis& axis, bool blends) {
  std::vector<int> first_user(axis.source_size, kNoTexel);
  std::vector<int> last_user(axis.source_size, -1);
  for (int texel = 0; texel < axis.size; ++texel) {
    const Span span = source_span(axis, splat(texel));
    if (blends && span.first[0] != span.last[0]) continue;
    for (int used = span.first[0]; used <= span.last[0]; ++used) {
      first_user[used] = std::min(first_user[used], texel);
      last_user[used] = texel;
    }
  }

  const int pixels = static_cast<int>(source.first.size());
  Holders next{std::vector(pixels, kNoTexel), std::vector(pixels, -1), std::vector(pixels, 0),
               std::vector(axis.size, pixels)};
  int lost = pixels;
  for (int pixel = pixels - 1; pixel >= 0; --pixel) {
    for (int held = source.first[pixel]; held <= source.last[pixel]; ++held) {
      next.first[pixel] = std::min(next.first[pixel], first_user[held]);
      next.last[pixel] = std::max(next.last[pixel], last_user[held]);
    }
    if (next.last[pixel] < 0) {
      lost = pixel;
    } else if (next.first[pixel] > 0) {
      next.beyond[next.first[pixel] - 1] = pixel;
    }
    next.next_lost[pixel] = lost;
  }
  for (int texel = axis.size - 2; texel >= 0; --texel) {
    next.beyond[texel] = std::min(next.beyond[texel], next.beyond[texel + 1]);
  }
  return next;
}

std::vector<Holders> holders_by_level(const PyramidParams& pyramid, ReduceAxis Level::* axis) {
  Holders image;
  for (int pixel = 0; pixel < (pyramid.levels[0].*axis).source_size; ++pixel) {
    image.first.push_back(pixel);
  }
  image.last = image.first;
  std::vector<Holders> levels;
  for (int level = 0; level < pyramid.level_count; ++level) {
    const bool blends =
        pyramid.reduction == kReduceNearest || (pyramid.reduction == kReduceAverage && level > 0);
    levels.push_back(
        next_holders(level == 0 ? image : levels.back(), pyramid.levels[level].*axis, blends));
  }
  return levels;
}

/// One of the pixels that no texel read holds, or -1.
KERNEL int pixel_left_out(const Holders& holders, int first_pixel, int last_pixel, const Span& read,
                          bool reads_all) {
  if (holders.next_lost[first_pixel] <= last_pixel) return holders.next_lost[first_pixel];
  if (holders.last[first_pixel] < read.first[0]) return first_pixel;
  if (holders.first[last_pixel] > read.last[0]) return last_pixel;
  if (reads_all) return -1;
  const int between = std::max(holders.beyond[read.first[0]], first_pixel);
  return between <= last_pixel && holders.last[between] < read.last[0] ? between : -1;
}

}  // namespace

LookupModel::LookupModel(const Recipe& recipe, const View& view) {
  const PyramidParams pyramid = pyramid_params(recipe, view);
  holders_ = {holders_by_level(pyramid, &Level::x), holders_by_level(pyramid, &Level::y)};
  params_ = occlusion_params(recipe, view, view, pyramid);
  params_.lookup.encoding = kEncodingReverse;
  // The outline of a flat rectangle is the rectangle.
  params_.lookup.footprint = std::min(params_.lookup.footprint, kFootprintQuadtree);
  axis_lookup_ = params_.lookup;
  if (axis_lookup_.footprint == kFootprintQuadtree) {
    axis_lookup_.footprint = kFootprintWhole;
    axis_lookup_.address = kAddressShift;
    axis_lookup_.refine_levels = kMostLevels;
  }
}

bool LookupModel::loses_nothing() const {
  return std::ranges::all_of(holders_, [](const std::vector<Holders>& levels) {
    return std::ranges::all_of(levels, [](const Holders& holders) {
      return holders.next_lost.front() == std::ssize(holders.next_lost);
    });
  });
}

int LookupModel::place_of(int axis, End end, float position) const {
  const Lookup& lookup = axis_lookup_;
  const Interval interval = end == End::low ? interval_between(lookup, axis, position, kOffScreen)
                                            : interval_between(lookup, axis, -kOffScreen, position);
  const auto at_end = [&](const Span& span) {
    return (end == End::low ? span.first : span.last)[0];
  };
  if (lookup.rect != kRectFloat) return at_end(interval.pixels);
  int sum = 0;
  for (int level = 0; level < lookup.level_count; ++level) {
    sum += at_end(touched_texels(lookup, axis_of(lookup, axis), interval, splat(level)));
  }
  return sum;
}

std::optional<int> LookupModel::unread_pixel(int axis, const IntervalClass& ends) const {
  const Lookup& lookup = axis_lookup_;
  const LookupAxis& along = axis_of(lookup, axis);
  const auto& [low, high] = ends;
  const int first_pixel = std::max(ceil_to_int(splat(low.least - along.last_sample))[0], 0);
  const int last_pixel =
      std::min(floor_to_int(splat(high.most - along.first_sample))[0], along.pixels - 1);
  if (first_pixel > last_pixel) return std::nullopt;

  const auto level_with = [&](const Interval& own, float other_end) {
    const Interval other = interval_between(lookup, 1 - axis, -kOffScreen, other_end);
    return choose_level(lookup, axis == 0 ? own : other, axis == 0 ? other : own)[0];
  };
  const Interval widest = interval_between(lookup, axis, low.least, high.most);
  const int if_smallest =
      level_with(interval_between(lookup, axis, low.most, high.least), -kOffScreen);
  const int if_largest = level_with(widest, kOffScreen);
  const auto [finest, coarsest] = std::minmax(if_smallest, if_largest);

  // Only a centred footprint moves while the ends keep their places.
  const bool slides = lookup.footprint == kFootprintCentre && lookup.rect == kRectFloat;
  const Interval placings[] = {
      slides ? interval_between(lookup, axis, low.least, high.least) : widest,
      slides ? interval_between(lookup, axis, low.most, high.most) : widest};
  const std::vector<Holders>& holders = holders_[axis];
  for (int level = finest; level <= coarsest; ++level) {
    for (int i = 0; i < (slides ? 2 : 1); ++i) {
      const int pixel = pixel_left_out(holders[level], first_pixel, last_pixel,
                                       footprint_span(lookup, along, placings[i], splat(level)),
                                       reads_between(lookup));
      if (pixel >= 0) return pixel;
    }
  }
  if (lookup.refine_levels == 0) return std::nullopt;
  for (int level = std::max(finest - lookup.refine_levels, 0); level < coarsest; ++level) {
    const int pixel = pixel_left_out(holders[level], first_pixel, last_pixel,
                                     touched_texels(lookup, along, widest, splat(level)), true);
    if (pixel >= 0) return pixel;
  }
  return std::nullopt;
}

bool LookupModel::culls(const Eigen::AlignedBox2d& rectangle, const Eigen::Vector2i& hole) const {
  // Far enough behind the wall that a filter has to give the hole most of its weight.
  constexpr float kReverseDepth = 0.3F;
  const auto extent = [&](int axis) -> Extent {
    return {splat(static_cast<float>(rectangle.min()[axis])),
            splat(static_cast<float>(rectangle.max()[axis]))};
  };
  const Decision projected{.verdict = splat(kVerdictDrawn),
                           .projection = {extent(0), extent(1), splat(1.0F)},
                           .nearness = bits_of(splat(kReverseDepth))};
  const Decision decision =
      test_occlusion(params_, {holders_, hole}, Bound{}, splat(0.0F), projected, every_lane(true));
  return decision.verdict[0] == kVerdictOccluded;
}

}  // namespace cull::proving
