#pragma once

#include "libcull/methods/shader/shader_rig.h"

namespace cull {

/// Pixels that the rig's reduction leaves out of their texel in a depth image of noise, at most two
/// a level. Rounding to a 16-bit format loses none.
std::vector<Eigen::Vector2i> pixels_lost_by(ShaderRig& rig, const View& view);

}  // namespace cull
