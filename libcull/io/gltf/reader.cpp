#include "libcull/io/gltf/reader.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "libcull/io/gltf/accessor.h"
#include "libcull/io/gltf/animations.h"
#include "libcull/io/gltf/extensions.h"
#include "libcull/io/gltf/nodes.h"
#include "libcull/io/gltf/objects.h"
#include "libcull/scene/hierarchy.h"
#include "libcull/scene/markers.h"

namespace cull::gltf {
namespace {

/// Takes the vertical extent only. The viewport sets the aspect ratio, so pixels stay square.
Lens read_lens(Field camera) {
  const Field type = camera.required("type");
  Lens lens{.orthographic = type.text() == "orthographic"};
  if (!lens.orthographic && type.text() != "perspective") {
    type.fail("must be perspective or orthographic");
  }
  const Field projection = camera.required(type.text());
  if (lens.orthographic) {
    lens.ortho_height = 2 * projection.required("ymag").number();
  } else {
    lens.fov_degrees = projection.required("yfov").number() * 180 / std::numbers::pi;
  }
  lens.near = projection.required("znear").number();
  lens.far = projection["zfar"].number(lens.far);
  return lens;
}

Skin read_skin(Document& document, Field source) {
  Skin skin;
  for (const Field& joint : source.required("joints").items()) {
    skin.push_back({joint.index_into("nodes")});
  }
  if (const Field index = source["inverseBindMatrices"]) {
    const std::vector<float> matrices = Accessor(document, index).floats(16, document.budget());
    if (matrices.size() / 16 < skin.size()) {
      index.fail("there are {} matrices for {} joints", matrices.size() / 16, skin.size());
    }
    for (size_t joint = 0; joint < skin.size(); ++joint) {
      const Eigen::Matrix4f matrix(&matrices[16 * joint]);
      skin[joint].inverse_bind.matrix() = matrix.topRows<3>().cast<double>();
    }
  }
  return skin;
}

std::vector<double> read_morph_weights(Field node, DecodingBudget& budget) {
  const Field mesh = node["mesh"].entry_of("meshes");
  size_t targets = 0;
  for (const Field& primitive : mesh["primitives"].items()) {
    targets = std::max(targets, primitive["targets"].size());
  }
  if (targets == 0) return {};
  node.blame([&] { budget.spend(targets * sizeof(double)); });
  std::vector<double> weights(targets);
  if (const Field stated = node["weights"] ? node["weights"] : mesh["weights"]) {
    if (stated.size() != targets) {
      stated.fail("there are {} weights for {} morph targets", stated.size(), targets);
    }
    for (size_t target = 0; target < targets; ++target)
      weights[target] = stated.at(target).number();
  }
  return weights;
}

/// Lets a node whose weights are 0 for good share its mesh's shape.
void drop_idle_morph_weights(Scene& scene) {
  const std::vector<const NodeMotion*> motions = motions_by_node(scene);
  for (size_t node = 0; node < scene.nodes.size(); ++node) {
    std::vector<double>& weights = scene.nodes[node].morph_weights;
    if ((motions[node] == nullptr || motions[node]->morph_weights.empty()) &&
        std::ranges::all_of(weights, [](double weight) { return weight == 0; })) {
      weights.clear();
    }
  }
}

}  // namespace

Scene read_scene(std::string_view bytes, const FileReader& read_file, Limit decoded_bytes) {
  Document document(bytes, read_file, decoded_bytes);
  const Field root = document.root();
  check_extensions(root);

  Scene scene;
  const std::vector<uint32_t> held = read_hierarchy(root, scene);
  read_objects(document, held, scene);
  set_marker_shapes_aside(scene);

  std::map<uint32_t, uint32_t> skin_by_source;
  for (const uint32_t node : held) {
    const Field source = root["nodes"].at(node);
    if (source["camera"]) {
      scene.cameras.push_back({node, read_lens(source["camera"].entry_of("cameras"))});
    }
    if (const Field skin = source["skin"]) {
      const auto [entry, is_new] =
          skin_by_source.try_emplace(skin.index_into("skins"), scene.skins.size());
      if (is_new) scene.skins.push_back(read_skin(document, skin.entry_of("skins")));
      scene.nodes[node].skin = entry->second;
    }
    scene.nodes[node].morph_weights = read_morph_weights(source, document.budget());
  }
  read_animations(document, scene);
  drop_idle_morph_weights(scene);
  return scene;
}

}  // namespace cull::gltf
