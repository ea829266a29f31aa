#pragma once

#include "libcull/backend/frame_view.h"

namespace cull {

/// The one test that all cullers are measured with: the rendered items whose oriented box is not
/// wholly outside any one plane.
ItemSet in_reference_frustum(const FrameView& frame);

}  // namespace cull
