#include "libcull/analysis/loss_finder.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "libcull/backend/raster_box.h"
#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

namespace cull {
namespace {

void sort_unique(std::vector<SamplePlace>& places) {
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
}

/// What a culled item must be nearer than, to be clearly before a surface at this distance.
double clearly_before(const View& view, double distance) {
  if (std::isinf(distance)) return distance;
  return distance - kDepthTolerance * std::abs(distance - view.eye_setback);
}

std::vector<raster::Fragment> seen_fragments(const FrameView& frame, const Truth& truth,
                                             uint32_t item) {
  std::vector<raster::Fragment> seen;
  raster::for_each_fragment(frame.draw_of(item), viewport_of(frame.view),
                            [&](const raster::Fragment& f) {
                              if (truth.sees(item, f.x, f.y, f.sample)) seen.push_back(f);
                            });
  return seen;
}

/// The drawn items that could cover one of the fragments, or come close to it.
ItemSet rivals_of(const FrameView& frame,
                  std::span<const std::vector<raster::Fragment>* const> sightings,
                  const ItemSet& drawn) {
  constexpr int kSide = 16;
  const View& view = frame.view;
  Eigen::ArrayXXf farthest = Eigen::ArrayXXf::Constant(
      divide_rounding_up(view.size.width, kSide), divide_rounding_up(view.size.height, kSide), 2);
  for (const std::vector<raster::Fragment>* fragments : sightings) {
    for (const raster::Fragment& f : *fragments) {
      float& depth = farthest(f.x / kSide, f.y / kSide);
      depth = std::min(depth, f.depth);
    }
  }
  const RasterBoxes boxes(frame);
  return ItemSet::where(frame.items.count(), [&](uint32_t item) {
    const std::optional<ScreenBox> box = drawn.contains(item) ? boxes.of(item) : std::nullopt;
    if (!box) return false;
    const float depth = farthest(Eigen::seq(box->left / kSide, box->right / kSide),
                                 Eigen::seq(box->top / kSide, box->bottom / kSide))
                            .minCoeff();
    return depth < 2 && distance_of(view, depth) + 2 * depth_resolution(view) >=
                            clearly_before(view, box->nearest);
  });
}

}  // namespace

double reach_of_coarse_depth(const View& view) {
  return depth_resolution(view) / kDepthTolerance;
}

void LossFinder::begin_view(const FrameView& frame, const Truth& truth) {
  frame_ = &frame;
  truth_ = &truth;
  seen_.clear();
  in_drawn_depth_ = {};
}

std::vector<LossFinder::Findings> LossFinder::compare(const FrameView& frame,
                                                      const Sightings& sightings,
                                                      const ItemSet& rivals) {
  const View& view = frame.view;
  const bool is_own_view = &frame == frame_;
  if (!is_own_view || rivals != in_drawn_depth_) {
    drawn_depth_.resize(viewport_of(view), raster::Ids::none);
    rasterizer_->draw(frame.depth_draws(rivals), raster::Load::clear, drawn_depth_);
    in_drawn_depth_ = is_own_view ? rivals : ItemSet();
  }
  const double resolution = depth_resolution(view);
  std::vector<Findings> findings(sightings.size());
  parallel_for(std::ssize(sightings), 1, [&](int64_t i) {
    Findings& found = findings[i];
    for (const raster::Fragment& f : *sightings[i]) {
      const double own = distance_of(view, f.depth);
      const double limit =
          clearly_before(view, distance_of(view, drawn_depth_.depth(f.x, f.y, f.sample)));
      const SamplePlace place{static_cast<uint16_t>(f.x), static_cast<uint16_t>(f.y),
                              static_cast<uint8_t>(f.sample)};
      if (own + resolution < limit) {
        found.lost.push_back(place);
      } else if (own - resolution / 2 < limit) {
        found.unresolved.push_back(place);
        found.farthest_unresolved = std::max(found.farthest_unresolved, own + 2 * resolution);
      }
    }
    sort_unique(found.lost);
    sort_unique(found.unresolved);
  });
  return findings;
}

// A nearer far plane makes the steps finer. It also moves clipped edges a little, so it gets a say
// only on the samples that were too close to call.
void LossFinder::resolve(uint32_t suspect, const ItemSet& drawn, Findings& findings) {
  View closer = frame_->view;
  closer.far = 2 * findings.farthest_unresolved;
  if (findings.unresolved.empty() || closer.far >= frame_->view.far / 2) return;
  const FrameView frame(frame_->pose, frame_->items, frame_->geometry, closer, frame_->frame);
  const std::vector<raster::Fragment> seen = seen_fragments(frame, *truth_, suspect);
  const Sightings sightings{&seen};
  std::ranges::set_intersection(
      findings.unresolved, compare(frame, sightings, rivals_of(frame, sightings, drawn))[0].lost,
      std::back_inserter(findings.lost));
  sort_unique(findings.lost);
}

std::vector<std::vector<SamplePlace>> LossFinder::find(std::span<const uint32_t> suspects,
                                                       const ItemSet& drawn) {
  Sightings sightings;
  std::vector<decltype(seen_)::iterator> new_suspects;
  for (const uint32_t suspect : suspects) {
    const auto [entry, is_new] = seen_.try_emplace(suspect);
    if (is_new) new_suspects.push_back(entry);
    sightings.push_back(&entry->second);
  }
  parallel_for(std::ssize(new_suspects), 1, [&](int64_t i) {
    new_suspects[i]->second = seen_fragments(*frame_, *truth_, new_suspects[i]->first);
  });
  std::vector<std::vector<SamplePlace>> lost(suspects.size());
  if (std::ranges::all_of(sightings, [](const auto* seen) { return seen->empty(); })) return lost;

  std::vector<Findings> findings =
      compare(*frame_, sightings, rivals_of(*frame_, sightings, drawn));
  for (size_t i = 0; i < suspects.size(); ++i) {
    resolve(suspects[i], drawn, findings[i]);
    lost[i] = std::move(findings[i].lost);
  }
  return lost;
}

}  // namespace cull
