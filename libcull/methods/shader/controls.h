#pragma once

#include <string>
#include <vector>

#include "libcull/methods/shader/shader_rig.h"

namespace cull {

/// Tries visible and hidden objects in each quadrant of the screen, far from any edge, so that
/// only wrong wiring or a gross fault can fail. Throws InputError if one does, with the conventions
/// under which all would pass. If the recipe trusts its wiring, those are returned as overrides.
std::vector<std::string> check_controls(ShaderRig& rig);

}  // namespace cull
