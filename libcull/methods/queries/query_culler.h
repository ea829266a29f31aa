#pragma once

#include "libcull/methods/advice.h"
#include "libcull/methods/culler.h"

namespace cull {

/// For the methods `queries` and `rays`, which differ only in what answers their questions.
std::unique_ptr<Culler> make_query_culler(const Recipe& recipe, const Backend& backend);

MethodAdvice queries_advice();
MethodAdvice rays_advice();

}  // namespace cull
