#include <fnmatch.h>

#include <utility>

#include "libcull/analysis/job.h"
#include "libcull/io/role_keys.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/scene/error.h"
#include "libcull/scene/markers.h"

namespace cull {
namespace {

std::vector<uint32_t> nodes_matching(const Scene& scene, const std::string& pattern) {
  std::vector<uint32_t> nodes;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const std::string& name = scene.nodes[index].name;
    if (name == pattern || fnmatch(pattern.c_str(), name.c_str(), 0) == 0) nodes.push_back(index);
  }
  if (nodes.empty()) throw InputError("no node's name matches '{}'", pattern);
  return nodes;
}

void give_with_descendants(Scene& scene, std::vector<uint32_t> pending, bool Roles::* role) {
  std::vector<std::vector<uint32_t>> children(scene.nodes.size());
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (const auto parent = scene.nodes[index].parent) children[*parent].push_back(index);
  }
  while (!pending.empty()) {
    const uint32_t index = pending.back();
    pending.pop_back();
    scene.nodes[index].roles.*role = true;
    for (const uint32_t child : std::exchange(children[index], {})) pending.push_back(child);
  }
}

}  // namespace

void assign_role(Scene& scene, const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("'{}' is not ROLE=PATTERN, such as occluder=wall_*", assignment);
  }
  const std::string name = plain_name(assignment.substr(0, equals));
  const std::string pattern = assignment.substr(equals + 1);
  for (const auto& [key, role] : kRoleKeys) {
    if (name == key) return give_with_descendants(scene, nodes_matching(scene, pattern), role);
  }
  for (const auto& [key, part] : kMarkerKeys) {
    if (name != key) continue;
    for (const uint32_t node : nodes_matching(scene, pattern))
      scene.nodes[node].marker.*part = true;
    return set_marker_shapes_aside(scene);
  }
  throw InputError(
      "there is no role '{}'; the roles are occluder, proxy, mover, never-cull, cell, portal, "
      "one-way and closed",
      assignment.substr(0, equals));
}

}  // namespace cull
