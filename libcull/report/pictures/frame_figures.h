// The pictures of one recipe's work on one view.
#pragma once

#include <utility>
#include <vector>

#include "libcull/analysis/replay.h"
#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/scene_shot.h"
#include "libcull/scene/timeline_options.h"

namespace cull::pictures {

/// The frame that stands for a run.
inline int64_t middle_of(FrameRange range) {
  return (range.first + range.last + 1) / 2;
}

/// A larger view is reduced to this, and a much smaller one magnified.
Viewfinder whole_view(const View& view);

/// `depth_view` is the view that the pyramid's depth was drawn in.
Figure pyramid_figure(const CpuPyramid& pyramid, const View& depth_view);
/// The shot holds everything in the frustum, and the trial is the recipe's own.
Figure mips_figure(const JudgedView& judged, const SceneShot& shot, const Trial& trial,
                   TrialBench& bench);
/// The backdrop is the whole view.
Figure boxes_figure(const JudgedView& judged, Image backdrop);
Figure boxes_from_above_figure(const JudgedView& judged, UpAxis up);
/// The shot holds just what the recipe drew. This adds the rest of the frustum to it.
Figure difference_figure(const JudgedView& judged, SceneShot& shot);
Figure overdraw_figure(const JudgedView& judged);

/// All that apply to the recipe, each with a word for its file's name.
std::vector<std::pair<std::string, Figure>> frame_figures(const JudgedView& judged, UpAxis up);

}  // namespace cull::pictures
