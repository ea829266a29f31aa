#pragma once

#include "libcull/methods/advice.h"
#include "libcull/methods/culler.h"

namespace cull {

std::unique_ptr<Culler> make_pvs_culler(const Recipe& recipe);
MethodAdvice pvs_advice();

}  // namespace cull
