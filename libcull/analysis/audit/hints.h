#pragma once

#include <string>
#include <vector>

#include "libcull/analysis/audit/pyramid_check.h"

namespace cull::audits {

/// Another convention than the stated one, which would explain the data far better.
struct Hint {
  std::string code;  ///< `flipped-y`, `transposed`, `encoding`, `clip-z` or `mapping`.
  std::string text;
};

/// The best other convention for the camera and the depth, if there is one that is far better.
/// The stated matrices need not be those of a camera.
std::optional<Hint> convention_hint(const Capture& capture, double tolerance);

/// The same for a pyramid that has this many texels too near.
std::optional<Hint> mapping_hint(const Capture& capture, const DepthReading& depth,
                                 size_t near_texels, double tolerance);

}  // namespace cull::audits
