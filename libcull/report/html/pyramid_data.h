#pragma once

#include "libcull/analysis/replay.h"
#include "libcull/report/json_text.h"

namespace cull::html {

/// What pyramid.js shows of the view's last test; null if that read no pyramid. Levels are taken
/// from the coarsest on, for as long as they fit.
Json pyramid_json(const JudgedView& judged, size_t most_bytes);

/// The colours of distances, from far to near.
Json ramp_json();

}  // namespace cull::html
