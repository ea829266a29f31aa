// The pictures of a result's worst false culls.
#pragma once

#include <functional>

#include "libcull/analysis/job.h"
#include "libcull/report/pictures/figure.h"

namespace cull::pictures {

/// One pop at its worst frame. It lasts for one call.
struct PicturedPop {
  size_t recipe_index;
  size_t rank;  ///< In `worst_pops`.
  const Pop& pop;
  const FrameView& frame;
  Image overview;  ///< As the recipe drew it, with the lost pixels marked.
  Image close_up;
  Image restored;  ///< The close-up with the item drawn.
  double magnification;
};

/// Draws up to `most` pops of each recipe. The result must be the job's.
void picture_pops(const Job& job, const Result& result, size_t most,
                  const std::function<void(const PicturedPop&)>& visit);

/// The three images together, labelled.
Figure loss_figure(const Job& job, const PicturedPop& pictured);

}  // namespace cull::pictures
