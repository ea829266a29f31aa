#include "libcull/io/gltf/nodes.h"

#include <algorithm>
#include <set>
#include <span>

#include "libcull/io/role_keys.h"
#include "libcull/scene/hierarchy.h"
#include "libcull/scene/markers.h"

namespace cull::gltf {
namespace {

Transform read_local_transform(Field node) {
  const Field matrix = node["matrix"];
  if (!matrix) return read_placement(node).transform();
  const Eigen::Matrix4d columns =
      matrix.numbers<16>(Eigen::Vector<double, 16>::Zero()).reshaped(4, 4);
  // Exporters that invert matrices in float leave noise in the last row.
  if (!columns.row(3).isApprox(Eigen::RowVector4d::UnitW(), 1e-4)) {
    matrix.fail("must be affine and stored by columns, so that its last row is 0, 0, 0, 1");
  }
  return Transform(columns.topRows<3>());
}

void read_nodes(Field nodes, Scene& scene) {
  scene.nodes.resize(nodes.size());
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Field source = nodes.at(index);
    Node& node = scene.nodes[index];
    node.name = source["name"].text(source["mesh"].entry_of("meshes")["name"].text());
    node.local = read_local_transform(source);
    node.visible = source.extension("KHR_node_visibility")["visible"].flag(true);
    for (const Field& child : source["children"].items()) {
      std::optional<uint32_t>& parent = scene.nodes[child.index_into("nodes")].parent;
      if (parent) child.fail("node {} is already a child of node {}", child.count(), *parent);
      parent = index;
    }
  }
}

/// A coarser level stands in for the finest, so it takes that node's parent.
void read_detail_groups(Field nodes, Scene& scene) {
  for (uint32_t finest = 0; finest < scene.nodes.size(); ++finest) {
    const Field source = nodes.at(finest);
    const Field lod = source.extension("MSFT_lod");
    if (!lod) continue;
    DetailGroup group{{finest}};
    for (const Field& id : lod.required("ids").items()) {
      const uint32_t coarser = id.index_into("nodes");
      std::optional<uint32_t>& parent = scene.nodes[coarser].parent;
      if (parent && parent != scene.nodes[finest].parent) {
        id.fail("node {} cannot be both this level and a child of node {}", coarser, *parent);
      }
      parent = scene.nodes[finest].parent;
      group.push_back({coarser});
    }
    const Field coverages = source.extra("MSFT_screencoverage");
    for (size_t level = 0; level < group.size() && level < coverages.size(); ++level) {
      group[level].least_coverage = coverages.at(level).number();
    }
    scene.detail_groups.push_back(std::move(group));
  }
}

void apply_roles(Field node, Roles& roles) {
  for (const auto& [key, role] : kRoleKeys) {
    const Field own = node.extra("cullcheck")[key];
    roles.*role = (own ? own : node.extra(key)).flag(roles.*role);
  }
}

/// Games have their own uses for these words. So outside `cullcheck` only `true` counts, and only
/// in a file with cells.
void read_markers(Field nodes, std::span<const uint32_t> held, Scene& scene) {
  const auto is_marked = [&](uint32_t node, const char* key, bool reads_bare_keys) {
    const Field own = nodes.at(node).extra("cullcheck")[key];
    return own ? own.flag() : reads_bare_keys && nodes.at(node).extra(key).is_true();
  };
  const bool has_cells =
      std::ranges::any_of(held, [&](uint32_t node) { return is_marked(node, "cell", true); });
  for (const uint32_t node : held) {
    for (const auto& [key, part] : kMarkerKeys)
      scene.nodes[node].marker.*part = is_marked(node, key, has_cells);
  }
}

void warn_of_unknown_marks(Field nodes, Scene& scene) {
  std::set<std::string_view> unknown;
  for (const Field node : nodes.items()) {
    for (const std::string_view key : node.extra("cullcheck").keys()) unknown.insert(key);
  }
  for (const RoleKey& role : kRoleKeys) unknown.erase(role.key);
  for (const MarkerKey& marker : kMarkerKeys) unknown.erase(marker.key);
  if (unknown.empty()) return;
  scene.warnings.push_back(
      fmt::format("extras.cullcheck has no key '{}', so that is ignored", *unknown.begin()));
}

Field default_scene(Field root) {
  if (root["scene"]) return root["scene"].entry_of("scenes");
  return root["scenes"].size() > 0 ? root["scenes"].at(0) : Field();
}

}  // namespace

Placement read_placement(Field node) {
  const Eigen::Quaterniond rotation(node["rotation"].numbers<4>({0, 0, 0, 1}));
  if (rotation.norm() == 0) node["rotation"].fail("a quaternion of length 0 is no rotation");
  return {node["translation"].numbers<3>({0, 0, 0}), rotation, node["scale"].numbers<3>({1, 1, 1})};
}

std::vector<uint32_t> read_hierarchy(Field root, Scene& scene) {
  const Field nodes = root["nodes"];
  read_nodes(nodes, scene);
  read_detail_groups(nodes, scene);
  warn_of_unknown_marks(nodes, scene);

  std::vector<std::optional<uint32_t>> finest_of(scene.nodes.size());
  for (const DetailGroup& group : scene.detail_groups) {
    for (const DetailLevel& level : group) finest_of[level.node] = group.front().node;
  }
  std::vector<uint8_t> in_scene(scene.nodes.size());
  const Field shown = default_scene(root);
  if (!shown) scene.warnings.emplace_back("the file defines no scene, so nothing is drawn");
  for (const Field& top : shown["nodes"].items()) in_scene[top.index_into("nodes")] = 1;

  for (const uint32_t index : parents_first(scene)) {
    Node& node = scene.nodes[index];
    if (node.parent) {
      in_scene[index] |= in_scene[*node.parent];
      node.roles = scene.nodes[*node.parent].roles;
    }
    if (const std::optional<uint32_t> finest = finest_of[index]) {
      in_scene[index] |= in_scene[*finest];
      apply_roles(nodes.at(*finest), node.roles);
    }
    apply_roles(nodes.at(index), node.roles);
  }

  std::erase_if(scene.detail_groups,
                [&](const DetailGroup& group) { return in_scene[group.front().node] == 0; });
  std::vector<uint32_t> held;
  for (uint32_t index = 0; index < in_scene.size(); ++index) {
    if (in_scene[index] != 0) held.push_back(index);
  }
  read_markers(nodes, held, scene);
  return held;
}

}  // namespace cull::gltf
