#pragma once

#include "libcull/analysis/job.h"
#include "libcull/report/pictures/figure.h"

namespace cull::pictures {

/// The frame as the recipe drew it, with one false cull's lost pixels marked and magnified.
Figure loss_figure(const FrameView& frame, const Recipe& recipe, const ItemSet& drawn,
                   const FalseCull& false_cull);

/// The recipe, scene, frame and view, as a note for any figure.
std::string setting_note(const JobOptions& options, const Recipe& recipe, const FrameView& frame);

}  // namespace cull::pictures
