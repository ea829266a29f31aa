#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libcull/scene/mesh.h"
#include "libcull/scene/path.h"

namespace cull {

using Transform = Eigen::AffineCompact3d;

/// What an object is to a culler, as the scene's author marked it.
struct Roles {
  bool occluder = false;
  bool proxy = false;  ///< Stands in for other objects in an occluder pass; never rendered.
  bool mover = false;
  bool never_cull = false;
};

struct Node {
  std::string name;
  std::optional<uint32_t> parent;
  Transform local = Transform::Identity();  ///< At rest.
  Roles roles;
};

/// One draw: one primitive of one instance of a node. Its index is its id in every frame.
struct Object {
  uint32_t node = 0;
  uint32_t primitive = 0;
  uint32_t instance = 0;
  uint32_t mesh = 0;
};

/// A camera that the scene carries on one of its nodes.
struct SceneCamera {
  uint32_t node = 0;
  Lens lens;
};

struct Scene {
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;  ///< In the file's order, so a parent may follow its child.
  std::vector<Object> objects;
  std::vector<SceneCamera> cameras;
  Path walk;  ///< The path that a generated scene comes with.

  /// When the last animation ends, in seconds; 0 for a scene at rest.
  [[nodiscard]] double duration() const;

  [[nodiscard]] const std::string& name_of(uint32_t object) const {
    return nodes[objects[object].node].name;
  }
};

}  // namespace cull
