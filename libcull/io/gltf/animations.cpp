#include "libcull/io/gltf/animations.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "libcull/io/gltf/accessor.h"
#include "libcull/io/gltf/nodes.h"

namespace cull::gltf {
namespace {

struct NodeChannel {
  uint32_t node;
  const AnimatedProperty* property;
  Field sampler;
};

/// A KHR_animation_pointer such as `/nodes/3/scale`, in its three parts.
struct PointerParts {
  std::string_view array;
  uint64_t index = UINT64_MAX;
  std::string_view rest;
};

PointerParts split_pointer(std::string_view pointer) {
  const auto take_part = [&] {
    if (pointer.starts_with('/')) pointer.remove_prefix(1);
    const std::string_view part = pointer.substr(0, pointer.find('/'));
    pointer.remove_prefix(std::min(pointer.size(), part.size() + 1));
    return part;
  };
  PointerParts parts{take_part()};
  const std::string_view digits = take_part();
  std::from_chars(digits.data(), digits.data() + digits.size(), parts.index);
  parts.rest = pointer;
  return parts;
}

bool changes_coverage(Field root, const PointerParts& pointer) {
  const auto mentions = [&](std::string_view word) { return pointer.rest.contains(word); };
  if (pointer.array == "cameras") return true;
  if (pointer.array == "nodes" || pointer.array == "meshes") {
    return !mentions("extras") && !mentions("extensions");
  }
  if (pointer.array != "materials" || pointer.index >= root["materials"].size()) return false;
  const bool is_masked = root["materials"].at(pointer.index)["alphaMode"].text() == "MASK";
  return mentions("KHR_materials_transmission/transmissionFactor") ||
         (is_masked && (mentions("alphaCutoff") || mentions("baseColor") ||
                        mentions("SpecularGlossiness/diffuse")));
}

const AnimatedProperty* find_property(std::string_view path) {
  const auto* found = std::ranges::find(kAnimatedProperties, path, &AnimatedProperty::path);
  return found == kAnimatedProperties.end() ? nullptr : found;
}

/// Nothing for a channel that cannot change what is visible.
std::optional<NodeChannel> read_channel(Field root, Field animation, Field channel) {
  const Field target = channel.required("target");
  const Field sampler = animation.required("samplers").at(channel.required("sampler").count());
  if (const Field extension = target.extension("KHR_animation_pointer")) {
    const Field pointer = extension.required("pointer");
    const PointerParts parts = split_pointer(pointer.text());
    const AnimatedProperty* property = find_property(parts.rest);
    if (parts.array == "nodes" && property != nullptr) {
      if (parts.index >= root["nodes"].size()) pointer.fail("the node does not exist");
      return NodeChannel{static_cast<uint32_t>(parts.index), property, sampler};
    }
    if (changes_coverage(root, parts))
      pointer.fail("animating {} is not supported", pointer.text());
    return std::nullopt;
  }
  if (!target["node"]) return std::nullopt;
  const Field path = target.required("path");
  const AnimatedProperty* property = find_property(path.text());
  if (property == nullptr) path.fail("animating {} is not supported", path.text());
  return NodeChannel{target["node"].index_into("nodes"), property, sampler};
}

Curve read_curve(Document& document, Field sampler, int components) {
  const Field interpolation = sampler["interpolation"];
  const auto* name = std::ranges::find(kInterpolationNames, interpolation.text("LINEAR"));
  if (name == kInterpolationNames.end()) {
    interpolation.fail("{} is not supported", interpolation.text());
  }
  return {static_cast<Interpolation>(name - kInterpolationNames.begin()),
          Accessor(document, sampler.required("input")).floats(1, document.budget()),
          Accessor(document, sampler.required("output")).floats(components, document.budget())};
}

}  // namespace

void read_animations(Document& document, Scene& scene) {
  const Field root = document.root();
  std::map<uint32_t, NodeMotion> motions;
  const auto is_driven = [&](const NodeChannel& channel) {
    const auto motion = motions.find(channel.node);
    return motion != motions.end() && !(motion->second.*channel.property->curve).empty();
  };

  size_t alternatives = 0;
  for (const Field& animation : root["animations"].items()) {
    std::vector<NodeChannel> channels;
    for (const Field& source : animation["channels"].items()) {
      if (const auto channel = read_channel(root, animation, source)) channels.push_back(*channel);
    }
    if (std::ranges::any_of(channels, is_driven)) {
      ++alternatives;
      continue;
    }
    for (const auto& [node, property, sampler] : channels) {
      const bool has_no_targets = scene.nodes[node].morph_weights.empty();
      if (property->curve == &NodeMotion::morph_weights && has_no_targets) continue;
      motions[node].*property->curve = read_curve(document, sampler, property->components);
    }
  }

  if (alternatives > 0) {
    scene.warnings.push_back(
        fmt::format("{} of {} animations are not played, as earlier ones drive the same nodes",
                    alternatives, root["animations"].size()));
  }

  for (auto& [node, motion] : motions) {
    const Field source = root["nodes"].at(node);
    if (motion.moves_node() && source["matrix"]) {
      source.fail("an animated node needs translation, rotation and scale instead of a matrix");
    }
    motion.node = node;
    motion.rest = read_placement(source);
    scene.motions.push_back(std::move(motion));
  }
}

}  // namespace cull::gltf
