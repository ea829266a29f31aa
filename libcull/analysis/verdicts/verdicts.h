#pragma once

#include <filesystem>

#include "libcull/analysis/replay.h"

namespace cull {

/// A recipe named `verdicts` that draws what the file says an engine drew. Throws InputError
/// unless the file has rows for every view of the range, and none that the timeline lacks.
Recipe read_verdicts(const std::filesystem::path& file, const Scene& scene,
                     const Timeline& timeline, FrameRange range);

}  // namespace cull
