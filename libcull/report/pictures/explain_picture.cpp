#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <list>

#include "libcull/io/deferred_signals.h"
#include "libcull/io/output_file.h"
#include "libcull/report/explain_report.h"
#include "libcull/report/explain_words.h"
#include "libcull/report/labels.h"
#include "libcull/report/pictures/file_stems.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/pictures/png.h"
#include "libcull/report/pictures/scene_shot.h"
#include "libcull/report/pictures/strokes.h"
#include "libcull/report/pictures/texel_panel.h"
#include "libcull/scene/view_geometry.h"

namespace cull::pictures {
namespace {

/// Every pixel that the item covers, hidden or not.
std::vector<SamplePlace> silhouette_of(const FrameView& frame, const Explanation& explanation) {
  std::vector<SamplePlace> pixels;
  if (!explanation.bound) return pixels;
  const Size& size = frame.view.size;
  std::vector<bool> is_listed(size_t{1} * size.width * size.height);
  const auto add = [&](const raster::Fragment& f) {
    if (is_listed[f.y * size.width + f.x]) return;
    is_listed[f.y * size.width + f.x] = true;
    pixels.push_back({static_cast<uint16_t>(f.x), static_cast<uint16_t>(f.y), 0});
  };
  raster::for_each_fragment(frame.draw_of(explanation.item), viewport_of(frame.view), add);
  return pixels;
}

std::string capitalized(std::string_view words) {
  return static_cast<char>(std::toupper(words.front())) + std::string(words.substr(1));
}

Area with_margin(const Area& area) {
  return area.grown(2 + std::max(area.width(), area.height()) / 12);
}

Figure explanation_figure(const FrameView& frame, const Explanation& explanation, UpAxis up) {
  const std::span<const Story::Stroke> strokes =
      explanation.story ? explanation.story->strokes : std::span<const Story::Stroke>();
  const std::optional<TestSteps>& test = explanation.test;
  const bool has_rectangle = test && test->is_aligned;
  const std::vector<SamplePlace> silhouette = silhouette_of(frame, explanation);
  Area focus{0, 0, frame.view.size.width, frame.view.size.height};
  if (!silhouette.empty()) focus = area_around(silhouette).grown(has_rectangle ? 0 : 8);
  if (has_rectangle) {
    focus = silhouette.empty() ? footprint_area(*test) : focus.joined(footprint_area(*test));
  }
  const SceneShot shot(frame, explanation.drawn);
  const auto scene_through = [&](const Viewfinder& finder) {
    Image image = shot.shaded(finder);
    for (const SamplePlace& pixel : silhouette) {
      image.fill(finder.place_of(pixel_area(pixel.x, pixel.y)), kGreen, 0.45F);
    }
    mark_lost(image, finder, explanation.lost);
    if (has_rectangle) image.outline(finder.mark_for(rectangle_of(*test)).grown(2), kYellow, 2);
    draw_strokes(strokes, frame.view, finder, image);
    return image;
  };

  Figure figure;
  const Viewfinder zoom = Viewfinder::around(
      with_margin(focus), test || !strokes.empty() ? Size{640, 480} : Size{960, 864});
  const Viewfinder whole = Viewfinder::of_whole(frame.view.size, {640, 360});
  const Image close_up = captioned(scene_through(zoom), "Close-up, as the recipe drew it");
  Image locator = scene_through(whole);
  const Area framed = whole.mark_for(zoom.pixels());
  locator.outline(framed.grown(5), kBlack, 4);
  locator.outline(framed.grown(4), kInk, 2);
  locator = captioned(locator, "The whole view");
  if (test) {
    const Viewfinder finder =
        Viewfinder::around(with_margin(has_rectangle ? focus : footprint_area(*test)), {1080, 876});
    const Image texels = texel_panel(
        *test, finder, has_rectangle ? explanation.lost : std::span<const SamplePlace>(),
        figure.legend);
    const std::string caption =
        fmt::format("Level {}{}: each texel's x,y and distance. The item's is {}.", test->level(),
                    has_rectangle ? "" : ", in an earlier frame's view",
                    distance_text(test->item_depth().distance, 4));
    figure.body = grid_of({captioned(texels, caption), grid_of({close_up, locator}, 1)}, 2);
    figure.legend.push_back({kYellow, "its rectangle"});
  } else if (!strokes.empty()) {
    figure.body = grid_of(
        {strokes_from_above(strokes, frame, explanation.item, up), grid_of({close_up, locator}, 1)},
        2);
    figure.legend = legend_of(strokes);
  } else {
    figure.body = grid_of({close_up, locator}, 2);
  }
  if (!silhouette.empty()) figure.legend.push_back({kGreen, "its mesh, hidden or not"});
  if (!explanation.lost.empty()) figure.legend.push_back({kLost, "lost pixels"});
  return figure;
}

std::vector<std::string> explanation_notes(const Job& job, const Explanation& explanation) {
  std::vector<std::string> notes{
      setting_note(job.options(), explanation.recipe, explanation.view, explanation.frame),
      fmt::format("Phase {}: {}.{}", explanation.phase_name(), explanation.ruling.reason,
                  explanation.test && !explanation.ruling.is_by_test
                      ? " The test pictured did not decide."
                      : "")};
  const std::string cause = cause_text(explanation.recipe, explanation.standing);
  const std::vector<std::string> mend = mend_of(explanation.recipe, explanation.standing);
  if (!cause.empty()) notes.push_back("Cause " + cause + ".");
  if (!mend.empty()) notes.back() += fmt::format(" Mend: {}", fmt::join(mend, " "));
  if (explanation.test && explanation.test->culprit) {
    notes.push_back(capitalized(culprit_text(*explanation.test->culprit)) + ".");
  }
  return notes;
}

}  // namespace
}  // namespace cull::pictures

namespace cull {

std::vector<std::filesystem::path> write_explanation_pictures(
    const Job& job, std::span<const Explanation> explanations,
    const std::filesystem::path& folder) {
  const Explanation& first = explanations.front();
  Stage stage(job.scene());
  stage.set(job.timeline().at(first.frame));
  const FrameView frame = stage.through(first.view, first.frame);
  pictures::FileStems stems;
  const std::string view =
      first.view.name.empty() ? "" : "." + pictures::FileStems().of(first.view.name);

  std::vector<std::filesystem::path> paths;
  std::list<OutputFile> files;
  for (const Explanation& explanation : explanations) {
    pictures::Figure figure =
        pictures::explanation_figure(frame, explanation, job.options().timeline.up);
    figure.title = fmt::format("{}: {}", pictures::capitalized(judgement_word(explanation)),
                               headline(job.scene(), frame.items, explanation));
    figure.notes = pictures::explanation_notes(job, explanation);
    const std::string cluster =
        frame.items.are_objects()
            ? ""
            : fmt::format("-cluster-{}", frame.items.cluster_of(explanation.item));
    paths.push_back(folder / fmt::format("{}{}.explain-frame-{}-object-{}{}.png",
                                         stems.of(explanation.recipe.name), view, first.frame,
                                         frame.items.object_of(explanation.item), cluster));
    files.emplace_back(paths.back()).write(pictures::encode_png(figure.render()));
    files.back().finish();
  }
  const DeferredSignals deferred;
  for (OutputFile& file : files) file.commit();
  return paths;
}

}  // namespace cull
