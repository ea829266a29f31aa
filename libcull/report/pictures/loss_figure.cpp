#include "libcull/report/pictures/loss_figure.h"

#include <fmt/format.h>

#include "libcull/report/labels.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/pictures/scene_shot.h"

namespace cull::pictures {
namespace {

/// All the lost pixels if that magnifies them, and otherwise those around the witness.
Viewfinder close_up(const FalseCull& false_cull, const Viewfinder& whole) {
  constexpr Size kInset{600, 342};
  const Area lost = area_around(false_cull.lost);
  const Viewfinder all =
      Viewfinder::around(lost.grown(12 + std::max(lost.width(), lost.height()) / 8), kInset);
  const bool is_sparse = std::ssize(false_cull.lost) * 16 < int64_t{lost.width()} * lost.height();
  if (all.scale() >= 2 * whole.scale() || all.scale() >= 2 || !is_sparse) return all;
  return Viewfinder::around(pixel_area(false_cull.witness().x, false_cull.witness().y).grown(40),
                            kInset);
}

}  // namespace

Figure loss_figure(const FrameView& frame, const Recipe& recipe, const ItemSet& drawn,
                   const FalseCull& false_cull) {
  const Viewfinder whole = Viewfinder::of_whole(frame.view.size, {1280, 960});
  const Viewfinder inset = close_up(false_cull, whole);
  const SamplePlace witness = false_cull.witness();
  SceneShot shot(frame, drawn, witness.sample);
  Image overview = shot.shaded(whole);
  const Area framed = whole.mark_for(inset.pixels());
  overview.outline(framed.grown(3), kBlack, 4);
  overview.outline(framed.grown(2), kYellow, 2);
  constexpr int kTooSmallToFind = 48;
  if (framed.width() < kTooSmallToFind) {
    overview.ring((framed.left + framed.right) / 2, (framed.top + framed.bottom) / 2,
                  kTooSmallToFind, 4, kYellow);
  }
  mark_lost(overview, whole, false_cull.lost);
  Image culled = shot.shaded(inset);
  mark_lost(culled, inset, false_cull.lost);

  ItemSet restored(frame.items.count());
  restored.insert(false_cull.item);
  shot.add(restored);
  const Image whole_again =
      shot.shaded(inset, [&](uint32_t item) { return item == false_cull.item ? kOrange : kInk; });

  const std::string mend = mend_for(recipe, false_cull.cause);
  return {
      fmt::format("False cull: {}, {} lost", item_text(frame.scene(), frame.items, false_cull.item),
                  counted_samples(false_cull.lost.size(), frame.view)),
      {fmt::format("Cause: {} ({}).{}", name_of(false_cull.cause), meaning_of(false_cull.cause),
                   mend.empty() ? "" : " Mend: " + mend)},
      {{kLost, fmt::format("lost, such as pixel {},{}", witness.x, witness.y)},
       {kYellow, "the close-up"},
       {kOrange, "what was culled"}},
      grid_of({captioned(overview, "As the recipe drew it"),
               grid_of({captioned(culled, fmt::format("Close-up, {:.3g}x", inset.scale())),
                        captioned(whole_again, "With it drawn")},
                       1)},
              2)};
}

}  // namespace cull::pictures
