#include "libcull/io/gltf/objects.h"

#include <algorithm>
#include <map>

#include "libcull/io/gltf/accessor.h"
#include "libcull/io/gltf/primitive.h"
#include "libcull/scene/parallel_jobs.h"

namespace cull::gltf {
namespace {

/// The same for primitives that give the same mesh. It is how glTF shares one between meshes.
std::string primitive_key(Field primitive) {
  std::string key;
  const auto add = [&](std::string_view name, Field index) {
    if (index) key += fmt::format("{}={},", name, index.count());
  };
  const auto add_members = [&](Field object) {
    for (const std::string_view name : object.keys()) add(name, object[name]);
    key += ';';
  };
  for (const char* name : {"indices", "material", "mode"}) add(name, primitive[name]);
  add("draco", primitive.extension("KHR_draco_mesh_compression")["bufferView"]);
  add_members(primitive["attributes"]);
  for (const Field& target : primitive["targets"].items()) add_members(target);
  return key;
}

/// Works out which meshes the nodes need, from the JSON alone.
class MeshPlan {
 public:
  struct Draw {
    uint32_t primitive;
    uint32_t mesh;
  };

  const std::vector<Draw>& draws_of(Field mesh_index) {
    const auto [entry, is_new] = draws_.try_emplace(mesh_index.index_into("meshes"));
    if (!is_new) return entry->second;
    const Field primitives = mesh_index.entry_of("meshes").required("primitives");
    for (uint32_t index = 0; index < primitives.size(); ++index) {
      const Field primitive = primitives.at(index);
      if (declared_triangles(primitive) > 0) {
        entry->second.push_back({index, mesh_of(primitive)});
      } else {
        ++skipped_;
      }
    }
    return entry->second;
  }

  [[nodiscard]] const std::vector<Field>& primitives() const { return primitives_; }
  [[nodiscard]] uint64_t skipped() const { return skipped_; }

 private:
  uint32_t mesh_of(Field primitive) {
    const auto [entry, is_new] =
        mesh_by_key_.try_emplace(primitive_key(primitive), primitives_.size());
    if (is_new) {
      triangles_ += declared_triangles(primitive);
      primitive.blame([&] { kTriangleLimit.check(triangles_); });
      primitives_.push_back(primitive);
    }
    return entry->second;
  }

  std::map<uint32_t, std::vector<Draw>> draws_;
  std::map<std::string, uint32_t> mesh_by_key_;
  std::vector<Field> primitives_;
  uint64_t triangles_ = 0;
  uint64_t skipped_ = 0;
};

Field instance_attributes(Field node) {
  return node.extension("EXT_mesh_gpu_instancing")["attributes"];
}

uint64_t declared_instances(Field node) {
  const Field attributes = instance_attributes(node);
  const std::vector<std::string_view> names = attributes.keys();
  if (names.empty()) return 1;
  return attributes.required(names.front()).entry_of("accessors").required("count").count();
}

std::vector<Placement> read_instances(Document& document, Field attributes, uint64_t count) {
  attributes.blame([&] { document.budget().spend(count * sizeof(Placement)); });
  std::vector<Placement> instances(count);
  const auto read_part = [&](std::string_view name, int components, const auto& part_of) {
    if (!attributes[name]) return;
    const Accessor accessor(document, attributes[name]);
    accessor.expect_components(components);
    accessor.expect_count(count);
    std::array<float, 4> numbers{};
    for (size_t instance = 0; instance < count; ++instance) {
      accessor.read(instance, numbers.data());
      std::copy_n(numbers.begin(), components, part_of(instances[instance]));
    }
  };
  read_part("TRANSLATION", 3, [](Placement& each) { return each.translation.data(); });
  read_part("ROTATION", 4, [](Placement& each) { return each.rotation.coeffs().data(); });
  read_part("SCALE", 3, [](Placement& each) { return each.scale.data(); });
  return instances;
}

}  // namespace

void read_objects(Document& document, std::span<const uint32_t> nodes, Scene& scene) {
  const Field sources = document.root()["nodes"];
  MeshPlan plan;
  uint64_t object_count = 0;
  for (const uint32_t node : nodes) {
    const Field source = sources.at(node);
    if (!source["mesh"]) continue;
    object_count += plan.draws_of(source["mesh"]).size() * declared_instances(source);
    source.blame([&] { kObjectLimit.check(object_count); });
  }

  scene.objects.reserve(object_count);
  for (const uint32_t node : nodes) {
    const Field source = sources.at(node);
    if (!source["mesh"]) continue;
    const std::vector<MeshPlan::Draw>& draws = plan.draws_of(source["mesh"]);
    if (draws.empty()) continue;
    const uint64_t instances = declared_instances(source);
    if (const Field attributes = instance_attributes(source)) {
      scene.nodes[node].instances = read_instances(document, attributes, instances);
    }
    for (uint32_t instance = 0; instance < instances; ++instance) {
      for (const auto& [primitive, mesh] : draws) {
        scene.objects.push_back({node, primitive, instance, mesh});
      }
    }
  }

  scene.skipped_primitives = plan.skipped();
  scene.meshes.resize(plan.primitives().size());
  parallel_jobs(scene.meshes.size(), [&](size_t mesh) {
    scene.meshes[mesh] = read_primitive(document, plan.primitives()[mesh]);
  });
}

}  // namespace cull::gltf
