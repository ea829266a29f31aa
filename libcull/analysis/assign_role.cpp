#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "libcull/analysis/job.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

bool Roles::*role_named(const std::string& name) {
  const std::string plain = plain_name(name);
  if (plain == "occluder") return &Roles::occluder;
  if (plain == "proxy") return &Roles::proxy;
  if (plain == "mover") return &Roles::mover;
  if (plain == "never_cull") return &Roles::never_cull;
  throw InputError("there is no role '{}'; the roles are occluder, proxy, mover and never-cull",
                   name);
}

}  // namespace

void assign_role(Scene& scene, const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("'{}' is not ROLE=PATTERN, such as occluder=wall_*", assignment);
  }
  bool Roles::*const role = role_named(assignment.substr(0, equals));
  const std::string pattern = assignment.substr(equals + 1);

  std::vector<std::vector<uint32_t>> children(scene.nodes.size());
  std::vector<uint32_t> pending;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.parent) children[*node.parent].push_back(index);
    if (node.name == pattern || fnmatch(pattern.c_str(), node.name.c_str(), 0) == 0)
      pending.push_back(index);
  }
  if (pending.empty()) throw InputError("no node's name matches '{}'", pattern);
  while (!pending.empty()) {
    const uint32_t index = pending.back();
    pending.pop_back();
    scene.nodes[index].roles.*role = true;
    for (const uint32_t child : std::exchange(children[index], {})) pending.push_back(child);
  }
}

}  // namespace cull
