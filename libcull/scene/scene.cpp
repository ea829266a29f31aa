#include "libcull/scene/scene.h"

#include <fmt/format.h>

#include <algorithm>

namespace cull {

double Scene::duration() const {
  double end = 0;
  for (const NodeMotion& motion : motions) end = std::max(end, motion.end_time());
  return end;
}

std::string Scene::describe_node(uint32_t node) const {
  const std::string& name = nodes[node].name;
  return name.empty() ? fmt::format("node {}", node) : fmt::format("node {} \"{}\"", node, name);
}

}  // namespace cull
