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

PicturedPop picture_pop(size_t recipe_index, size_t rank, const Pop& pop, const FrameView& frame) {
  const FalseCull& false_cull = pop.loss->false_cull;
  const Viewfinder whole = Viewfinder::of_whole(frame.view.size, {1280, 960});
  const Viewfinder inset = close_up(false_cull, whole);
  SceneShot shot(frame, *pop.loss->drawn, pop.witness.sample);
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
  Image whole_again =
      shot.shaded(inset, [&](uint32_t item) { return item == false_cull.item ? kOrange : kInk; });
  return {recipe_index,           rank,         pop, frame, std::move(overview), std::move(culled),
          std::move(whole_again), inset.scale()};
}

}  // namespace

void picture_pops(const Job& job, const Result& result, size_t most,
                  const std::function<void(const PicturedPop&)>& visit) {
  std::optional<Stage> stage;
  for (size_t index = 0; index < result.recipes.size(); ++index) {
    const std::vector<Pop>& pops = result.recipes[index].worst_pops;
    for (size_t rank = 0; rank < std::min(pops.size(), most) && pops[rank].loss; ++rank) {
      const Pop& pop = pops[rank];
      if (!stage) stage.emplace(job.scene());
      const Moment moment = job.timeline().at(pop.worst.frame);
      stage->set(moment);
      const FrameView frame = stage->through(moment.views[pop.loss->view_index], pop.worst.frame);
      visit(picture_pop(index, rank, pop, frame));
    }
  }
}

Figure loss_figure(const Job& job, const PicturedPop& pictured) {
  const Recipe& recipe = job.recipes()[pictured.recipe_index];
  const FrameView& frame = pictured.frame;
  const FalseCull& false_cull = pictured.pop.loss->false_cull;
  const SamplePlace witness = pictured.pop.witness;
  const std::string mend = mend_for(recipe, false_cull.cause);
  return {
      fmt::format("False cull: {}, {} lost", item_text(frame.scene(), frame.items, false_cull.item),
                  counted_samples(false_cull.lost.size(), frame.view)),
      {setting_note(job.options(), recipe, frame.view, frame.frame),
       fmt::format("Cause: {} ({}).{}", name_of(false_cull.cause),
                   meaning_of(recipe, false_cull.cause), mend.empty() ? "" : " Mend: " + mend)},
      {{kLost, fmt::format("lost, such as pixel {},{}", witness.x, witness.y)},
       {kYellow, "the close-up"},
       {kOrange, "what was culled"}},
      grid_of({captioned(pictured.overview, "As the recipe drew it"),
               grid_of({captioned(pictured.close_up,
                                  fmt::format("Close-up, {:.3g}x", pictured.magnification)),
                        captioned(pictured.restored, "With it drawn")},
                       1)},
              2)};
}

}  // namespace cull::pictures
