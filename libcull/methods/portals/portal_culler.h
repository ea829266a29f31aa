#pragma once

#include "libcull/methods/advice.h"
#include "libcull/methods/culler.h"

namespace cull {

/// In a scene without cells it is a frustum test, and warns of that.
std::unique_ptr<Culler> make_portal_culler(const Recipe& recipe);
MethodAdvice portal_advice();

}  // namespace cull
