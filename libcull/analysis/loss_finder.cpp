#include "libcull/analysis/loss_finder.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// Orthographic depth has steps of a fixed size, which near the camera can be over the tolerance.
double depth_resolution(const View& view) {
  return view.orthographic ? std::ldexp(view.far, -21) : 0;
}

void sort_unique(std::vector<SamplePlace>& places) {
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
}

}  // namespace

std::vector<LossFinder::Findings> LossFinder::compare(const FrameView& frame, const Truth& truth,
                                                      std::span<const uint32_t> suspects,
                                                      const ItemSet& drawn) {
  const View& view = frame.view;
  std::vector<std::vector<raster::Fragment>> seen(suspects.size());
  parallel_for(std::ssize(suspects), 1, [&](int64_t i) {
    raster::for_each_fragment(frame.draw_of(suspects[i]), viewport_of(view),
                              [&](const raster::Fragment& f) {
                                if (truth.sees(suspects[i], f.x, f.y, f.sample))
                                  seen[i].push_back(f);
                              });
  });
  std::vector<Findings> findings(suspects.size());
  if (std::ranges::all_of(seen, [](const auto& fragments) { return fragments.empty(); }))
    return findings;

  drawn_depth_.resize(viewport_of(view), raster::Ids::none);
  rasterizer_->draw(frame.depth_draws(drawn), raster::Load::clear, drawn_depth_);
  const double resolution = depth_resolution(view);
  parallel_for(std::ssize(suspects), 1, [&](int64_t i) {
    Findings& found = findings[i];
    for (const raster::Fragment& f : seen[i]) {
      const double own = distance_of(view, f.depth);
      const double other = distance_of(view, drawn_depth_.depth(f.x, f.y, f.sample));
      const double limit =
          std::isinf(other) ? other : other - kDepthTolerance * std::abs(other - view.eye_setback);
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

std::vector<std::vector<SamplePlace>> LossFinder::find(const FrameView& frame, const Truth& truth,
                                                       std::span<const uint32_t> suspects,
                                                       const ItemSet& drawn) {
  std::vector<Findings> findings = compare(frame, truth, suspects, drawn);
  View closer = frame.view;
  closer.far = 0;
  for (const Findings& found : findings)
    closer.far = std::max(closer.far, 2 * found.farthest_unresolved);

  // A nearer far plane makes the steps finer. It also moves clipped edges a little, so it gets a
  // say only on the samples that were too close to call.
  if (closer.far > 0 && closer.far < frame.view.far / 2) {
    const std::vector<Findings> finer = compare(
        {frame.pose, frame.items, frame.geometry, closer, frame.frame}, truth, suspects, drawn);
    for (size_t i = 0; i < findings.size(); ++i) {
      std::ranges::set_intersection(findings[i].unresolved, finer[i].lost,
                                    std::back_inserter(findings[i].lost));
      sort_unique(findings[i].lost);
    }
  }
  std::vector<std::vector<SamplePlace>> lost;
  lost.reserve(findings.size());
  for (Findings& found : findings) lost.push_back(std::move(found.lost));
  return lost;
}

}  // namespace cull
