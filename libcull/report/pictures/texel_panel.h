#pragma once

#include "libcull/analysis/explain/test_steps.h"
#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/viewfinder.h"

namespace cull::pictures {

Area rectangle_of(const TestSteps& test);
/// The pixels under the rectangle and under the texels that the test read or missed.
Area footprint_area(const TestSteps& test);

/// The deciding level's texels by depth and by use, under the rectangle and the lost pixels.
/// It adds its colours to the legend.
Image texel_panel(const TestSteps& test, const Viewfinder& finder,
                  std::span<const SamplePlace> lost, std::vector<Key>& legend);

}  // namespace cull::pictures
