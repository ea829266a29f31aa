#include "libcull/report/html/timeline_data.h"

#include <algorithm>
#include <utility>

#include "libcull/report/html/budget.h"
#include "libcull/report/labels.h"
#include "libcull/report/pictures/embedded_image.h"
#include "libcull/report/pictures/scene_shot.h"

namespace cull::html {
namespace {

/// What rays see, drawn small.
std::string still_uri(const JudgedView& judged, size_t most_bytes) {
  const FrameView& frame = judged.frame;
  const int side = most_bytes >= 30'000 ? 640 : 480;
  View small = frame.view;
  const double scale = std::min(1.0 * side / std::max(small.size.width, small.size.height), 1.0);
  small.size = {std::max(static_cast<int>(scale * small.size.width), 1),
                std::max(static_cast<int>(scale * small.size.height), 1)};
  small.texture_size = small.size;
  small.samples = 1;
  small.jitter.setZero();
  const FrameView small_frame(frame.pose, frame.items, frame.geometry, small, frame.frame);
  const pictures::SceneShot shot(small_frame, judged.visible);
  return pictures::jpeg_uri_within(
      shot.shaded(pictures::Viewfinder::of_whole(small.size, small.size)), most_bytes);
}

}  // namespace

TimelineData::TimelineData(const Job& job) : range_(job.range()) {
  const size_t recipes = std::min(job.recipes().size(), kMostRecipes);
  const size_t frames = range_.last - range_.first + 1;
  points_.assign(recipes,
                 std::vector<Point>(std::min({frames, kMostPoints / recipes, size_t{4000}})));
  open_points_.resize(recipes);
  stills_.resize(std::min(frames, kMostStills));
}

size_t TimelineData::stretch_of(int64_t frame, size_t stretches) const {
  return (frame - range_.first) * stretches / (range_.last - range_.first + 1);
}

void TimelineData::close_point(size_t recipe) {
  const Point point = std::exchange(open_points_[recipe], {});
  if (point.frame < 0) return;
  Point& kept = points_[recipe][stretch_of(point.frame, points_[recipe].size())];
  if (kept.frame < 0 || point.lost > kept.lost) kept = point;
}

void TimelineData::follow(const JudgedView& judged) {
  if (judged.recipe_index >= points_.size()) return;
  Point& point = open_points_[judged.recipe_index];
  if (point.frame != judged.frame.frame) close_point(judged.recipe_index);
  point.frame = judged.frame.frame;
  point.visible += judged.visible.size();
  point.missed += judged.judgement.missed_culls.size();
  point.culled += (judged.in_frustum - judged.visible - judged.outcome.verdicts.drawn).size();
  point.false_culls += judged.judgement.false_culls.size();
  for (const FalseCull& false_cull : judged.judgement.false_culls)
    point.lost += false_cull.lost.size();
  follow_stills(judged);
}

void TimelineData::follow_stills(const JudgedView& judged) {
  const View& view = judged.frame.view;
  if (judged.recipe_index == 0) candidate_ = {judged.frame.frame, shortened(view.name)};
  std::vector<const FalseCull*> largest;
  for (const FalseCull& false_cull : judged.judgement.false_culls) {
    candidate_.lost += false_cull.lost.size();
    largest.push_back(&false_cull);
  }
  std::ranges::stable_sort(largest, std::greater(),
                           [](const FalseCull* f) { return f->lost.size(); });
  largest.resize(std::min(largest.size(), kMostRecipes / points_.size()));
  std::vector<Mark>& marks = candidate_.marks.emplace_back();
  for (const FalseCull* false_cull : largest) {
    const pictures::Area area = pictures::area_around(false_cull->lost);
    const auto [width, height] = view.size;
    marks.push_back({1000 * area.left / width, 1000 * area.top / height, 1000 * area.right / width,
                     1000 * area.bottom / height});
  }
  if (judged.recipe_index + 1 < points_.size()) return;

  Still& kept = stills_[stretch_of(candidate_.frame, stills_.size())];
  // Only a much worse frame is worth drawing a stretch again.
  if (kept.frame >= 0 && candidate_.lost <= 2 * kept.lost) return;
  kept = std::exchange(candidate_, {});
  kept.image = still_uri(judged, kStillBytes / stills_.size());
}

Json TimelineData::json() {
  Json json{{"first", range_.first}, {"last", range_.last}};
  for (size_t recipe = 0; recipe < points_.size(); ++recipe) {
    close_point(recipe);
    Json points = Json::array();
    for (const Point& point : points_[recipe]) {
      points.push_back(
          {point.frame, point.visible, point.missed, point.culled, point.false_culls, point.lost});
    }
    json["points"].push_back(std::move(points));
  }
  for (const Still& still : stills_) {
    json["stills"].push_back({{"frame", still.frame},
                              {"view", still.view},
                              {"image", still.image},
                              {"marks", still.marks}});
  }
  return json;
}

}  // namespace cull::html
