#pragma once

#include "libcull/methods/culler.h"

namespace cull {

/// For the methods `hzb` and `frustum`.
std::unique_ptr<Culler> make_hzb_culler(const Recipe& recipe, Backend& backend, raster::Ids ids);

}  // namespace cull
