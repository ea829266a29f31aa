#pragma once

#include "libcull/analysis/judge.h"
#include "libcull/report/pictures/figure.h"

namespace cull::pictures {

/// The frame as the recipe drew it, with one false cull's lost pixels marked and magnified.
Figure loss_figure(const FrameView& frame, const Recipe& recipe, const ItemSet& drawn,
                   const FalseCull& false_cull);

}  // namespace cull::pictures
