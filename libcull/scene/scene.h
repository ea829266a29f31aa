#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libcull/scene/animation.h"
#include "libcull/scene/mesh.h"
#include "libcull/scene/path.h"
#include "libcull/scene/placement.h"

namespace cull {

/// What an object is to a culler, as the scene's author marked it.
struct Roles {
  bool occluder = false;
  bool proxy = false;  ///< Stands in for other objects in an occluder pass; never rendered.
  bool mover = false;
  bool never_cull = false;

  bool operator==(const Roles&) const = default;
};

/// A node's part in a system of cells and portals. Unlike a role, it is not inherited.
struct Marker {
  bool cell = false;
  bool portal = false;
  bool one_way = false;  ///< A portal that is seen through only from its front.
  bool closed = false;   ///< A portal that never opens. One whose node is hidden is closed too.

  [[nodiscard]] bool is_set() const { return cell || portal; }
  bool operator==(const Marker&) const = default;
};

struct Node {
  std::string name;
  std::optional<uint32_t> parent;
  Transform local = Transform::Identity();  ///< At rest.
  Roles roles;
  bool visible = true;  ///< At rest. Hiding a node hides everything below it.
  std::optional<uint32_t> skin;
  std::vector<double> morph_weights;  ///< At rest, one for each target; empty if none is used.
  /// Applied before the node's own transform. With none, the node is its only instance.
  std::vector<Placement> instances;
  Marker marker;
};

struct Joint {
  uint32_t node = 0;
  Transform inverse_bind = Transform::Identity();  ///< From the mesh to the node.
};

using Skin = std::vector<Joint>;

/// A node that, with everything below it, is one level of detail.
struct DetailLevel {
  uint32_t node = 0;
  double least_coverage = 0;  ///< A share of the image's area.
};

/// Finest first. The first level whose coverage is reached is shown, or else none.
using DetailGroup = std::vector<DetailLevel>;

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
  /// The meshes of marked nodes, which give cells and portals their shapes and are never drawn.
  std::vector<Object> marker_shapes;
  std::vector<SceneCamera> cameras;
  Path walk;  ///< The path that a generated scene comes with.
  std::vector<Skin> skins;
  std::vector<NodeMotion> motions;  ///< At most one for a node.
  std::vector<DetailGroup> detail_groups;
  uint64_t skipped_primitives = 0;    ///< Draws in the file with no triangles: points and lines.
  std::vector<std::string> warnings;  ///< What was left out in reading it; for the user to see.

  /// When the last animation ends, in seconds; 0 for a scene at rest.
  [[nodiscard]] double duration() const;

  [[nodiscard]] const std::string& name_of(uint32_t object) const {
    return nodes[objects[object].node].name;
  }

  /// For messages: `node 3 "door"`.
  [[nodiscard]] std::string describe_node(uint32_t node) const;
};

}  // namespace cull
