#include "libcull/scene/hierarchy.h"

#include <algorithm>

#include "libcull/scene/error.h"

namespace cull {

std::vector<uint32_t> parents_first(const Scene& scene) {
  constexpr uint32_t kUnreached = UINT32_MAX;
  std::vector<uint32_t> reached_from(scene.nodes.size(), kUnreached);
  std::vector<uint32_t> order;
  order.reserve(scene.nodes.size());
  // Climbs in a loop, as a chain of nodes can be deeper than the stack.
  for (uint32_t start = 0; start < scene.nodes.size(); ++start) {
    const auto climb_begin = static_cast<ptrdiff_t>(order.size());
    std::optional<uint32_t> node = start;
    while (node && reached_from[*node] == kUnreached) {
      reached_from[*node] = start;
      order.push_back(*node);
      node = scene.nodes[*node].parent;
      if (node && *node >= scene.nodes.size()) {
        throw InputError("{}: its parent {} does not exist", scene.describe_node(order.back()),
                         *node);
      }
    }
    if (node && reached_from[*node] == start) {
      throw InputError("{} is its own ancestor: the nodes form a cycle",
                       scene.describe_node(*node));
    }
    std::reverse(order.begin() + climb_begin, order.end());
  }
  return order;
}

std::vector<const NodeMotion*> motions_by_node(const Scene& scene) {
  std::vector<const NodeMotion*> motions(scene.nodes.size());
  for (const NodeMotion& motion : scene.motions) motions[motion.node] = &motion;
  return motions;
}

}  // namespace cull
