#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/analysis/audit/audit.h"
#include "libcull/io/whole_number.h"

namespace cull {

uint32_t Audit::object_named(const std::string& name_or_index) const {
  const CapturedObjects& objects = capture_.objects;
  const bool is_marked = name_or_index.starts_with('#');
  const int64_t index = whole_number(name_or_index.substr(is_marked ? 1 : 0)).value_or(-1);
  const bool is_index = index >= 0 && index < std::ssize(objects.bounds);
  std::vector<uint32_t> named;
  for (uint32_t object = 0; object < objects.names.size(); ++object) {
    if (objects.names[object] == name_or_index) named.push_back(object);
  }
  // Reports list names, so a name that is a number comes before an index without its #.
  if (is_index && (is_marked || named.empty())) return index;
  if (named.size() == 1) return named.front();
  if (named.empty()) {
    throw InputError("{}: none of its {} objects has the name or index '{}'", capture_.source,
                     objects.bounds.size(), name_or_index);
  }
  const size_t count = named.size();
  named.resize(std::min<size_t>(count, 8));
  throw InputError("{} objects are named '{}'; choose one by its index, such as '#{}'", count,
                   name_or_index, fmt::join(named, "', '#"));
}

Showing Audit::showing_at_pixel(Pixel pixel) const {
  const Size size = depth_.camera().size();
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size.width || pixel.y >= size.height) {
    throw InputError("pixel {},{} is outside the viewport of {}x{}", pixel.x, pixel.y, size.width,
                     size.height);
  }
  const auto x = static_cast<uint16_t>(pixel.x);
  const auto y = static_cast<uint16_t>(pixel.y);
  // A culled bound that shows comes first, then the tightest that holds the surface, then the rest.
  std::optional<Showing> best;
  std::pair<int, double> best_rank;
  for (uint32_t object = 0; object < capture_.objects.bounds.size(); ++object) {
    const audits::PixelRect rect = footprint_of(depth_.camera(), capture_.objects, object).rect;
    if (rect.within({x, y, x, y}).empty()) continue;
    const audits::Solid solid(depth_.camera(), capture_.objects, object);
    for (int sample = 0; sample < depth_.samples(); ++sample) {
      const audits::Stretch stretch = solid.along(depth_.position(x, y, sample));
      if (stretch.empty()) continue;
      const double least = depth_.least_distance(x, y, sample);
      std::pair rank(2, stretch.entry);
      if (stretch.exit >= least && stretch.entry <= depth_.most_distance(x, y, sample)) {
        rank = {1, -stretch.entry};
      }
      if (!capture_.objects.bounds[object].is_drawn && stretch.entry < least)
        rank = {0, stretch.entry};
      if (best && rank >= best_rank) continue;
      best_rank = rank;
      best = showing_at(object, {x, y, static_cast<uint8_t>(sample)});
    }
  }
  if (!best) throw InputError("no bound covers pixel {},{}", pixel.x, pixel.y);
  return *best;
}

BoundExplanation Audit::explain(const Question& question) const {
  if (question.object.has_value() == question.pixel.has_value()) {
    throw InputError("say what to explain: either an object or a pixel");
  }
  BoundExplanation story;
  if (question.pixel) story.closest = showing_at_pixel(*question.pixel);
  story.object = story.closest ? story.closest->object : object_named(*question.object);
  story.exposure = tester_.exposure(story.object);
  story.is_drawn = capture_.objects.bounds[story.object].is_drawn;
  if (const auto hint = audits::convention_hint(capture_, tolerance_)) story.hints.push_back(*hint);

  const audits::PixelRect rect = footprint_of(depth_.camera(), capture_.objects, story.object).rect;
  const audits::Solid solid(depth_.camera(), capture_.objects, story.object);
  Eigen::AlignedBox2i covered;
  double best_lead = -std::numeric_limits<double>::infinity();
  for (int y = rect.top; y <= rect.bottom; ++y) {
    for (int x = rect.left; x <= rect.right; ++x) {
      for (int sample = 0; sample < depth_.samples(); ++sample) {
        const audits::Stretch stretch = solid.along(depth_.position(x, y, sample));
        if (stretch.empty()) continue;
        ++story.covered;
        covered.extend(Eigen::Vector2i(x, y));
        story.showing += stretch.entry < depth_.least_distance(x, y, sample) ? 1 : 0;
        const double lead = depth_.distance(x, y, sample) - stretch.entry;
        if (question.pixel || lead <= best_lead) continue;
        best_lead = lead;
        story.closest = showing_at(
            story.object,
            {static_cast<uint16_t>(x), static_cast<uint16_t>(y), static_cast<uint8_t>(sample)});
      }
    }
  }
  if (story.covered == 0) return story;
  story.rect = {covered.min().x(), covered.min().y(), covered.max().x(), covered.max().y()};
  story.near_texels = find_near_texels(capture_, depth_, capture_.pyramid.first_shift, tolerance_);
  std::erase_if(story.near_texels, [&](const audits::NearTexel& texel) {
    return !covered.contains(Eigen::Vector2i(texel.pixel_x, texel.pixel_y));
  });
  return story;
}

}  // namespace cull
