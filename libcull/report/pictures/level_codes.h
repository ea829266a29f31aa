#pragma once

#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/report/pictures/image.h"
#include "libcull/scene/view.h"

namespace cull::pictures {

/// A level as an image for pyramid.js to decode. Red and green are the high and low byte of
/// 32768 + 1024 log2(distance), which is good to 0.034%. The sky is 65535.
Image level_codes(const CpuPyramid& pyramid, const View& depth_view, int level);

}  // namespace cull::pictures
