#include <fmt/format.h>

#include <algorithm>

#include "libcull/report/labels.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/text.h"

namespace cull::pictures {
namespace {

/// Marks the samples that went to an item that the recipe did not draw, and counts them.
uint64_t mark_changes(const raster::Target& unculled, const Verdicts& verdicts,
                      const Viewfinder& finder, Image& image) {
  const raster::Viewport& viewport = unculled.viewport();
  uint64_t changed = 0;
  for (int row = 0; row < viewport.height * viewport.samples; ++row) {
    const int y = row % viewport.height;
    for (int x = 0; x < viewport.width; ++x) {
      const uint32_t item = unculled.id(x, y, row / viewport.height);
      if (item == raster::kNoId || verdicts.drawn.contains(item)) continue;
      ++changed;
      image.fill(finder.mark_for(pixel_area(x, y)),
                 verdicts[item] == Verdict::dropped ? kBlue : kYellow);
    }
  }
  return changed;
}

}  // namespace

Figure difference_figure(const JudgedView& judged, SceneShot& shot) {
  const Viewfinder whole = whole_view(judged.frame.view);
  const Viewfinder half = Viewfinder::of_whole(
      judged.frame.view.size,
      {std::max(whole.size().width / 2 - 6, 1), std::max(whole.size().height / 2, 1)});
  const Image culled = captioned(shot.shaded(half), "Culled");
  shot.add(judged.in_frustum);
  const Image unculled = captioned(shot.shaded(half), "Not culled");

  Image difference = dimmed(shot.shaded(whole, [](uint32_t /*item*/) { return kGrey; }));
  const uint64_t changed = mark_changes(shot.target(), judged.outcome.verdicts, whole, difference);
  const std::vector<FalseCull>& false_culls = judged.judgement.false_culls;
  // More rings than this would hide what they point at.
  constexpr size_t kMostRings = 40;
  uint64_t lost = 0;
  for (size_t i = 0; i < std::min(false_culls.size(), kMostRings); ++i) {
    circle_pixel(difference, whole, false_culls[i].witness(), kInk);
  }
  for (const FalseCull& false_cull : false_culls) {
    mark_lost(difference, whole, false_cull.lost);
    lost += false_cull.lost.size();
  }
  const View& view = judged.frame.view;
  return {"The image with and without culling",
          {fmt::format("Culling changes the opaque surface at {}. {}, with {} lost.",
                       counted_samples(changed, view), counted(false_culls.size(), "false cull"),
                       counted_samples(lost, view))},
          {{kLost, "lost to a false cull"},
           {kYellow, "an edge or a depth tie"},
           {kBlue, "dropped by distance or size"}},
          grid_of({grid_of({culled, unculled}, 2), captioned(difference, "Difference")}, 1)};
}

}  // namespace cull::pictures
