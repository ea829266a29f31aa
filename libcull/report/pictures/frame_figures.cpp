#include "libcull/report/pictures/frame_figures.h"

namespace cull::pictures {

Viewfinder whole_view(const View& view) {
  constexpr Size kLargest{2048, 2048};
  constexpr Size kMagnified{1280, 1280};
  const bool is_small = std::max(view.size.width, view.size.height) <= kMagnified.width;
  return Viewfinder::of_whole(view.size, is_small ? kMagnified : kLargest);
}

std::vector<std::pair<std::string, Figure>> frame_figures(const JudgedView& judged, UpAxis up) {
  std::vector<std::pair<std::string, Figure>> figures;
  figures.emplace_back("above", boxes_from_above_figure(judged, up));
  figures.emplace_back("overdraw", overdraw_figure(judged));
  SceneShot shot(judged.frame, judged.outcome.verdicts.drawn);
  figures.emplace_back("difference", difference_figure(judged, shot));
  figures.emplace_back("boxes", boxes_figure(judged, shot.shaded(whole_view(judged.frame.view))));

  const std::optional<Evidence>& evidence = judged.outcome.evidence;
  if (!evidence || evidence->depth == nullptr) return figures;
  const Trial trial = Trial::of(judged.recipe, *evidence);
  TrialBench bench;
  figures.emplace_back("mips", mips_figure(judged, shot, trial, bench));
  Figure pyramid = pyramid_figure(bench.pyramid_for(trial), trial.depth_view);
  if (!evidence->is_current) pyramid.notes.emplace_back("Its depth comes from an earlier frame.");
  figures.emplace_back("pyramid", std::move(pyramid));
  return figures;
}

}  // namespace cull::pictures
