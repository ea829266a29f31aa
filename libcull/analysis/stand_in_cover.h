#pragma once

#include <vector>

#include "libcull/analysis/loss_finder.h"
#include "libcull/methods/culler.h"

namespace cull {

/// Takes from an item's lost samples those that its stand-in covers, if the outcome drew one.
void erase_under_stand_in(const Outcome& outcome, uint32_t item, const View& view,
                          std::vector<SamplePlace>& lost);

}  // namespace cull
