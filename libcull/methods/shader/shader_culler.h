#pragma once

#include "libcull/methods/culler.h"

namespace cull {

/// The HZB schedule, with the recipe's shaders in place of its passes. Throws InputError if they do
/// not compile, need what the device lacks, or fail their controls.
std::unique_ptr<Culler> make_shader_culler(const Recipe& recipe, Backend& backend, raster::Ids ids);

}  // namespace cull
