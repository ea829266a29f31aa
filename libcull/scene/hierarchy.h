#pragma once

#include <cstdint>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// Every node, each after its parent. Throws InputError for a cycle or a parent that is no node.
std::vector<uint32_t> parents_first(const Scene& scene);

/// For each node its motion, or null.
std::vector<const NodeMotion*> motions_by_node(const Scene& scene);

}  // namespace cull
