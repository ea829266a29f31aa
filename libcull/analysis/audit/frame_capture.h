#pragma once

#include "libcull/analysis/replay.h"
#include "libcull/io/capture/capture.h"

namespace cull {

/// Which engine's conventions an exported frame follows.
struct CaptureStyle {
  Container container = Container::npy;
  TexelFormat format = TexelFormat::r32f;
  DepthEncoding encoding = DepthEncoding::reverse;
  bool starts_at_bottom = false;
  bool clip_y_down = false;
  double clip_z_min = 0;
};

/// Reads words between commas, such as `dds,d24s8,standard,bottom-left`. Throws InputError.
CaptureStyle parse_capture_style(std::string_view words);

/// The depth of all that was drawn, and every item's true box, or its sphere if the recipe tests
/// spheres. Dropped items are left out. The depth is rounded only when it is written.
Capture capture_of(const JudgedView& judged, const CaptureStyle& style = {});

}  // namespace cull
