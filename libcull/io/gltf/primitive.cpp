#include "libcull/io/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include "libcull/io/gltf/accessor.h"
#include "libcull/io/gltf/draco.h"
#include "libcull/io/gltf/material.h"

namespace cull::gltf {
namespace {

constexpr uint64_t kTriangleList = 4;
constexpr uint64_t kTriangleStrip = 5;
constexpr uint64_t kTriangleFan = 6;

Triangle corners_of(uint64_t mode, uint32_t triangle) {
  if (mode == kTriangleFan) return {triangle + 1, triangle + 2, 0};
  if (mode == kTriangleStrip) {
    return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  }
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

/// Gives the vertices to keep, ascending, and renumbers the triangles to match. Some exporters
/// point every primitive at one huge vertex array, which must not be copied for each.
std::vector<uint32_t> keep_used_vertices(std::vector<Triangle>& triangles) {
  uint32_t lowest = UINT32_MAX;
  uint32_t highest = 0;
  for (const Triangle& triangle : triangles) {
    lowest = std::min(lowest, std::ranges::min(triangle));
    highest = std::max(highest, std::ranges::max(triangle));
  }
  std::vector<uint32_t> kept;
  const bool is_dense = highest - lowest < 3 * triangles.size();
  if (is_dense) {
    kept.resize(size_t{highest - lowest} + 1);
    std::ranges::iota(kept, lowest);
  } else {
    for (const Triangle& corners : triangles)
      kept.insert(kept.end(), corners.begin(), corners.end());
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  }
  for (Triangle& triangle : triangles) {
    for (uint32_t& vertex : triangle) {
      vertex = is_dense ? vertex - lowest : std::ranges::lower_bound(kept, vertex) - kept.begin();
    }
  }
  return kept;
}

class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, Field primitive)
      : document_(document), primitive_(primitive), attributes_(primitive["attributes"]) {
    if (const Field draco = primitive.extension("KHR_draco_mesh_compression")) {
      draco_.emplace(document, draco);
    }
  }

  Mesh read() {
    Mesh mesh;
    const Accessor positions = open_attribute("POSITION");
    stored_vertices_ = positions.count();
    mesh.triangles = read_triangles();
    kept_ = keep_used_vertices(mesh.triangles);
    mesh.positions = gather<3>(positions);

    for (const Field& target : primitive_["targets"].items()) {
      mesh.morph_targets.push_back(target["POSITION"]
                                       ? gather<3>(Accessor(document_, target["POSITION"]))
                                       : per_vertex<Eigen::Vector3f>({0, 0, 0}));
    }
    mesh.influences = read_influences();

    const MaterialUse use = read_material(document_, primitive_["material"].entry_of("materials"));
    mesh.material = use.material;
    if (mesh.material.has_holes) mesh.mask_coordinates = read_mask_coordinates(use);
    return mesh;
  }

 private:
  Accessor open_attribute(const std::string& name) {
    const Field index = attributes_.required(name);
    if (draco_) {
      if (auto decoded = draco_->attribute(name, index, document_.budget())) {
        return *std::move(decoded);
      }
    }
    return {document_, index};
  }

  template <class Value>
  std::vector<Value> per_vertex(const Value& value, size_t each = 1) {
    primitive_.blame([&] { document_.budget().spend(kept_.size() * each * sizeof value); });
    return std::vector<Value>(kept_.size() * each, value);
  }

  template <int N>
  std::vector<Eigen::Vector<float, N>> gather(const Accessor& accessor) {
    accessor.expect_components(N);
    accessor.expect_count(stored_vertices_);
    auto values = per_vertex<Eigen::Vector<float, N>>(Eigen::Vector<float, N>::Zero());
    for (size_t vertex = 0; vertex < kept_.size(); ++vertex) {
      accessor.read(kept_[vertex], values[vertex].data());
    }
    return values;
  }

  std::vector<Triangle> assemble_triangles() {
    std::vector<uint32_t> indices;
    if (primitive_["indices"]) {
      indices = Accessor(document_, primitive_["indices"]).indices(document_.budget());
    }
    const uint64_t mode = primitive_["mode"].count(kTriangleList);
    const uint64_t count = declared_triangles(primitive_);
    primitive_.blame([&] { document_.budget().spend(count * sizeof(Triangle)); });
    std::vector<Triangle> triangles(count);
    for (uint32_t triangle = 0; triangle < count; ++triangle) {
      triangles[triangle] = corners_of(mode, triangle);
      if (indices.empty()) continue;
      for (uint32_t& corner : triangles[triangle]) corner = indices[corner];
    }
    return triangles;
  }

  std::vector<Triangle> read_triangles() {
    std::vector<Triangle> triangles = draco_ ? draco_->triangles() : assemble_triangles();
    for (size_t triangle = 0; triangle < triangles.size(); ++triangle) {
      const uint32_t highest = std::ranges::max(triangles[triangle]);
      if (highest >= stored_vertices_) {
        primitive_.fail("triangle {} uses vertex {}, but there are {}", triangle, highest,
                        stored_vertices_);
      }
    }
    return triangles;
  }

  std::vector<Influence> read_influences() {
    size_t sets = 0;
    while (attributes_[fmt::format("JOINTS_{}", sets)]) ++sets;
    std::vector<Influence> influences = per_vertex(Influence{}, 4 * sets);
    for (size_t set = 0; set < sets; ++set) {
      const auto joints = gather<4>(open_attribute(fmt::format("JOINTS_{}", set)));
      const auto weights = gather<4>(open_attribute(fmt::format("WEIGHTS_{}", set)));
      for (size_t vertex = 0; vertex < kept_.size(); ++vertex) {
        for (int slot = 0; slot < 4; ++slot) {
          const float joint = joints[vertex][slot];
          const float weight = weights[vertex][slot];
          if (weight == 0) continue;  // Unused slots can hold any joint.
          if (joint < 0 || joint > UINT16_MAX) {
            primitive_.fail("vertex {} uses joint {}", kept_[vertex], joint);
          }
          influences[4 * (vertex * sets + set) + slot] = {static_cast<uint32_t>(joint), weight};
        }
      }
    }
    return influences;
  }

  std::vector<Eigen::Vector3f> read_mask_coordinates(const MaterialUse& use) {
    std::vector<Eigen::Vector3f> coordinates = per_vertex<Eigen::Vector3f>({0, 0, 1});
    if (use.material.mask.image) {
      const auto texcoords =
          gather<2>(mask_attribute(fmt::format("TEXCOORD_{}", use.texcoord_set)));
      for (size_t vertex = 0; vertex < kept_.size(); ++vertex) {
        coordinates[vertex].head<2>() =
            (use.texcoord_transform * texcoords[vertex].cast<double>()).cast<float>();
      }
    }
    if (attributes_["COLOR_0"] &&
        ElementFormat(attributes_["COLOR_0"].entry_of("accessors")).components == 4) {
      const auto colours = gather<4>(mask_attribute("COLOR_0"));
      for (size_t vertex = 0; vertex < kept_.size(); ++vertex) {
        coordinates[vertex].z() = colours[vertex].w();
      }
    }
    return coordinates;
  }

  Accessor mask_attribute(const std::string& name) {
    for (const Field& target : primitive_["targets"].items()) {
      if (target[name]) target.fail("morphing the {} of an alpha mask is not supported", name);
    }
    return open_attribute(name);
  }

  Document& document_;
  Field primitive_;
  Field attributes_;
  std::optional<DracoPrimitive> draco_;
  size_t stored_vertices_ = 0;
  std::vector<uint32_t> kept_;
};

}  // namespace

uint64_t declared_triangles(Field primitive) {
  const uint64_t mode = primitive["mode"].count(kTriangleList);
  if (mode > kTriangleFan) primitive["mode"].fail("{} is not a primitive mode", mode);
  const Field positions = primitive.required("attributes")["POSITION"];
  if (mode < kTriangleList || !positions) return 0;
  const Field corners = primitive["indices"] ? primitive["indices"] : positions;
  const uint64_t count = corners.entry_of("accessors").required("count").count();
  return mode == kTriangleList ? count / 3 : std::max<uint64_t>(count, 2) - 2;
}

Mesh read_primitive(Document& document, Field primitive) {
  return PrimitiveReader(document, primitive).read();
}

}  // namespace cull::gltf
