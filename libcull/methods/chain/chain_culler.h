#pragma once

#include "libcull/methods/culler.h"

namespace cull {

/// Runs the recipe's methods in order, each on what those before it would draw. An item that one
/// removes is that one's to account for, and what is drawn is the last one's.
std::unique_ptr<Culler> make_chain_culler(const Recipe& recipe, Backend& backend, raster::Ids ids);

}  // namespace cull
