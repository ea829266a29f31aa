#include "libcull/io/gltf/writer.h"

#include <algorithm>
#include <numbers>

#include "libcull/io/gltf/draft.h"
#include "libcull/io/gltf/uri.h"
#include "libcull/io/role_keys.h"
#include "libcull/scene/error.h"
#include "libcull/scene/markers.h"
#include "libcull/scene/validate.h"

namespace cull::gltf {
namespace {

Json& node_entry(Draft& draft, uint32_t node) {
  return draft.root["nodes"][node];
}

void write_nodes(const Scene& scene, Draft& draft) {
  std::vector<uint8_t> is_coarser_level(scene.nodes.size());
  for (const DetailGroup& group : scene.detail_groups) {
    for (const DetailLevel& level : std::span(group).subspan(1)) is_coarser_level[level.node] = 1;
  }
  draft.root["scene"] = draft.add("scenes", Json::object());
  for (size_t node = 0; node < scene.nodes.size(); ++node) draft.add("nodes", Json::object());

  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    Json& entry = node_entry(draft, index);
    if (!node.name.empty()) entry["name"] = node.name;
    const Eigen::Matrix4d matrix = Eigen::Affine3d(node.local).matrix();
    if (matrix != Eigen::Matrix4d::Identity()) entry["matrix"] = flattened(matrix);
    if (!node.visible) draft.extension(entry, "KHR_node_visibility")["visible"] = false;

    const Roles inherited = node.parent ? scene.nodes[*node.parent].roles : Roles{};
    for (const auto& [key, role] : kRoleKeys) {
      if (node.roles.*role != inherited.*role || is_coarser_level[index] != 0) {
        entry["extras"]["cullcheck"][key] = node.roles.*role;
      }
    }
    for (const auto& [key, part] : kMarkerKeys) {
      if (node.marker.*part) entry["extras"]["cullcheck"][key] = true;
    }
    if (is_coarser_level[index] != 0) continue;
    (node.parent ? node_entry(draft, *node.parent)["children"] : draft.root["scenes"][0]["nodes"])
        .push_back(index);
  }
}

void write_detail_groups(const Scene& scene, Draft& draft) {
  for (const DetailGroup& group : scene.detail_groups) {
    const uint32_t finest = group.front().node;
    Json& entry = node_entry(draft, finest);
    Json& ids = draft.extension(entry, "MSFT_lod")["ids"] = Json::array();
    for (const DetailLevel& level : group) {
      if (scene.nodes[level.node].parent != scene.nodes[finest].parent) {
        throw InputError("{}: in glTF, a level of detail must have the finest level's parent",
                         scene.describe_node(level.node));
      }
      if (level.node != finest) ids.push_back(level.node);
      entry["extras"]["MSFT_screencoverage"].push_back(level.least_coverage);
    }
  }
}

/// The meshes that each node draws, if a reader would number the objects as the scene does.
std::vector<std::vector<uint32_t>> meshes_by_node(const Scene& scene) {
  const std::vector<Object> objects = objects_with_marker_shapes(scene);
  std::vector<std::vector<uint32_t>> meshes(scene.nodes.size());
  for (const Object& object : objects) {
    if (object.instance == 0) meshes[object.node].push_back(object.mesh);
  }
  auto object = objects.begin();
  bool in_order = true;
  for (uint32_t node = 0; node < meshes.size(); ++node) {
    const size_t instances = std::max<size_t>(1, scene.nodes[node].instances.size());
    for (uint32_t instance = 0; instance < instances; ++instance) {
      for (const uint32_t mesh : meshes[node]) {
        in_order = in_order && object != objects.end() && object->node == node &&
                   object->instance == instance && object->mesh == mesh;
        if (in_order) ++object;
      }
    }
  }
  if (!in_order || object != objects.end()) {
    throw InputError(
        "object {} would change its id: glTF orders objects by node, instance and primitive",
        object - objects.begin());
  }
  return meshes;
}

Json instance_accessors(const std::vector<Placement>& instances, Draft& draft) {
  std::vector<float> translations;
  std::vector<float> rotations;
  std::vector<float> scales;
  for (const auto& [translation, rotation, scale] : instances) {
    translations.insert(translations.end(), translation.begin(), translation.end());
    rotations.insert(rotations.end(), rotation.coeffs().begin(), rotation.coeffs().end());
    scales.insert(scales.end(), scale.begin(), scale.end());
  }
  return {{"TRANSLATION", draft.add_floats(translations, 3)},
          {"ROTATION", draft.add_floats(rotations, 4)},
          {"SCALE", draft.add_floats(scales, 3)}};
}

void write_objects(const Scene& scene, Draft& draft) {
  const std::vector<std::vector<uint32_t>> meshes = meshes_by_node(scene);
  std::map<std::vector<uint32_t>, size_t> written;
  for (uint32_t index = 0; index < meshes.size(); ++index) {
    if (meshes[index].empty()) continue;
    const auto [mesh, is_new] = written.try_emplace(meshes[index]);
    if (is_new) {
      Json primitives;
      for (const uint32_t each : meshes[index]) {
        primitives.push_back(draft.primitive_of(scene.meshes[each]));
      }
      mesh->second = draft.add("meshes", {{"primitives", std::move(primitives)}});
    }
    const Node& node = scene.nodes[index];
    Json& entry = node_entry(draft, index);
    entry["mesh"] = mesh->second;
    if (node.skin) entry["skin"] = *node.skin;
    if (!node.morph_weights.empty()) entry["weights"] = node.morph_weights;
    if (!node.instances.empty()) {
      draft.extension(entry, "EXT_mesh_gpu_instancing")["attributes"] =
          instance_accessors(node.instances, draft);
    }
  }
}

void write_skins(const Scene& scene, Draft& draft) {
  for (const Skin& skin : scene.skins) {
    std::vector<uint32_t> joints;
    std::vector<float> matrices;
    for (const Joint& joint : skin) {
      joints.push_back(joint.node);
      const Eigen::Matrix4d matrix = Eigen::Affine3d(joint.inverse_bind).matrix();
      matrices.insert(matrices.end(), matrix.data(), matrix.data() + matrix.size());
    }
    draft.add("skins",
              {{"joints", joints}, {"inverseBindMatrices", draft.add_floats(matrices, 16)}});
  }
}

void write_cameras(const Scene& scene, Draft& draft) {
  constexpr double kUsualNear = 0.1;
  for (const auto& [node, lens] : scene.cameras) {
    if (lens.window || (lens.orthographic && std::isinf(lens.far)) ||
        node_entry(draft, node).contains("camera")) {
      throw InputError("{}: glTF has one centred camera a node, with a far plane if orthographic",
                       scene.describe_node(node));
    }
    Json projection{{"znear", lens.near.value_or(kUsualNear)}};
    if (!std::isinf(lens.far)) projection["zfar"] = lens.far;
    if (lens.orthographic) {
      projection["xmag"] = projection["ymag"] = lens.ortho_height / 2;
    } else {
      projection["yfov"] = lens.fov_degrees * std::numbers::pi / 180;
    }
    const char* type = lens.orthographic ? "orthographic" : "perspective";
    node_entry(draft, node)["camera"] = draft.add("cameras", {{"type", type}, {type, projection}});
  }
}

Json channel_target(Draft& draft, uint32_t node, const AnimatedProperty& property) {
  if (property.curve != &NodeMotion::visibility) return {{"node", node}, {"path", property.path}};
  Json& visibility = draft.extension(node_entry(draft, node), "KHR_node_visibility");
  if (visibility.is_null()) visibility["visible"] = true;
  Json target{{"path", "pointer"}};
  draft.extension(target, "KHR_animation_pointer")["pointer"] =
      fmt::format("/nodes/{}/{}", node, property.path);
  return target;
}

void write_motions(const Scene& scene, Draft& draft) {
  Json channels;
  Json samplers;
  for (const NodeMotion& motion : scene.motions) {
    if (motion.moves_node()) {
      Json& entry = node_entry(draft, motion.node);
      entry.erase("matrix");
      entry["translation"] = flattened(motion.rest.translation);
      entry["rotation"] = flattened(motion.rest.rotation.coeffs());
      entry["scale"] = flattened(motion.rest.scale);
    }
    for (const AnimatedProperty& property : kAnimatedProperties) {
      const Curve& curve = motion.*property.curve;
      if (curve.empty()) continue;
      channels.push_back(
          {{"sampler", samplers.size()}, {"target", channel_target(draft, motion.node, property)}});
      samplers.push_back(
          {{"interpolation", kInterpolationNames[static_cast<size_t>(curve.interpolation)]},
           {"input", draft.add_bounded_floats(curve.times, 1)},
           {"output", property.curve == &NodeMotion::visibility
                          ? draft.add_flags(curve.values)
                          : draft.add_floats(curve.values, property.components)}});
    }
  }
  if (!channels.empty()) draft.add("animations", {{"channels", channels}, {"samplers", samplers}});
}

}  // namespace

EncodedScene encode_scene(const Scene& scene, BufferPlace buffer_place) {
  validate(scene);
  Draft draft;
  draft.root["asset"] = {{"version", "2.0"}, {"generator", "cullcheck"}};
  write_nodes(scene, draft);
  write_detail_groups(scene, draft);
  write_objects(scene, draft);
  write_skins(scene, draft);
  write_cameras(scene, draft);
  write_motions(scene, draft);
  if (!draft.binary.empty()) {
    Json buffer{{"byteLength", draft.binary.size()}};
    if (buffer_place == BufferPlace::data_uri) buffer["uri"] = make_data_uri(draft.binary);
    draft.add("buffers", std::move(buffer));
  }
  // Names from OBJ and FBX files need not be UTF-8.
  return {draft.root.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(draft.binary)};
}

}  // namespace cull::gltf
