#include "libcull/io/gltf/draft.h"

#include <stb_image_write.h>

#include "libcull/scene/input_limits.h"

namespace cull::gltf {
namespace {

std::span<const float> coordinates_of(const std::vector<Eigen::Vector3f>& points) {
  return {points.front().data(), 3 * points.size()};
}

/// White, with the mask as its alpha.
std::string encode_mask_png(const raster::AlphaImage& image) {
  std::vector<uint8_t> pixels(2 * image.texels.size(), UINT8_MAX);
  for (size_t texel = 0; texel < image.texels.size(); ++texel) {
    pixels[2 * texel + 1] = image.texels[texel];
  }
  std::string png;
  const auto append = [](void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &png, image.width, image.height, 2, pixels.data(), 0) == 0) {
    throw SystemError("not enough memory to encode an alpha mask");
  }
  return png;
}

}  // namespace

size_t Draft::add(const char* array, Json entry) {
  Json& entries = root[array];
  entries.push_back(std::move(entry));
  return entries.size() - 1;
}

size_t Draft::add_shared(const char* array, Json entry) {
  const auto [shared, is_new] = shared_entries_.try_emplace(array + entry.dump());
  if (is_new) shared->second = add(array, std::move(entry));
  return shared->second;
}

Json& Draft::extension(Json& owner, const char* name) {
  if (extensions_.insert(name).second) add("extensionsUsed", name);
  return owner["extensions"][name];
}

size_t Draft::add_view(std::string_view bytes) {
  const size_t offset = binary.size();
  binary.append(bytes).append(-bytes.size() % 4, '\0');
  return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

template <class Number>
size_t Draft::add_accessor(std::span<const Number> numbers, ComponentType type, int components) {
  const size_t view =
      add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
  return add("accessors", {{"bufferView", view},
                           {"componentType", type},
                           {"count", numbers.size() / components},
                           {"type", accessor_type(components)}});
}

size_t Draft::add_floats(std::span<const float> numbers, int components) {
  return add_accessor(numbers, ComponentType::float32, components);
}

size_t Draft::add_bounded_floats(std::span<const float> numbers, int components) {
  const size_t index = add_floats(numbers, components);
  const Eigen::Map<const Eigen::MatrixXf> elements(numbers.data(), components,
                                                   std::ssize(numbers) / components);
  Json& accessor = root["accessors"][index];
  for (int component = 0; component < components; ++component) {
    accessor["min"].push_back(elements.row(component).minCoeff());
    accessor["max"].push_back(elements.row(component).maxCoeff());
  }
  return index;
}

size_t Draft::add_flags(std::span<const float> numbers) {
  std::vector<uint8_t> flags;
  flags.reserve(numbers.size());
  for (const float number : numbers) flags.push_back(number != 0);
  return add_accessor<uint8_t>(flags, ComponentType::uint8, 1);
}

size_t Draft::add_texture(const raster::AlphaMask& mask) {
  const auto [image, is_new] = images_.try_emplace(mask.image.get());
  if (is_new) {
    const size_t view = add_view(encode_mask_png(*mask.image));
    image->second = add("images", {{"bufferView", view}, {"mimeType", "image/png"}});
  }
  const size_t sampler =
      add_shared("samplers", {{"wrapS", kWrapCodes[static_cast<size_t>(mask.wrap_u)]},
                              {"wrapT", kWrapCodes[static_cast<size_t>(mask.wrap_v)]}});
  return add_shared("textures", {{"source", image->second}, {"sampler", sampler}});
}

size_t Draft::add_material(const Material& material) {
  Json entry{{"doubleSided", material.double_sided}};
  Json& surface = entry["pbrMetallicRoughness"];
  surface["metallicFactor"] = 0;
  if (material.has_holes) {
    entry["alphaMode"] = "MASK";
    entry["alphaCutoff"] = material.mask.cutoff;
    surface["baseColorFactor"] = {1, 1, 1, material.mask.factor};
    if (material.mask.image) surface["baseColorTexture"]["index"] = add_texture(material.mask);
    // The alpha mode is taken, and this is the only other way to hide nothing.
    if (material.opacity == Opacity::blended) {
      extension(entry, "KHR_materials_transmission")["transmissionFactor"] = 1;
    }
  } else if (material.opacity == Opacity::blended) {
    entry["alphaMode"] = "BLEND";
    surface["baseColorFactor"] = {1, 1, 1, 0.5};
  }
  return add_shared("materials", std::move(entry));
}

void Draft::add_mask_attributes(const Mesh& mesh, Json& attributes) {
  std::vector<float> texcoords;
  std::vector<float> colours;
  bool has_vertex_alpha = false;
  for (const Eigen::Vector3f& coordinates : mesh.mask_coordinates) {
    texcoords.insert(texcoords.end(), {coordinates.x(), coordinates.y()});
    colours.insert(colours.end(), {1, 1, 1, coordinates.z()});
    has_vertex_alpha = has_vertex_alpha || coordinates.z() != 1;
  }
  attributes["TEXCOORD_0"] = add_floats(texcoords, 2);
  if (has_vertex_alpha) attributes["COLOR_0"] = add_floats(colours, 4);
}

void Draft::add_skin_attributes(const Mesh& mesh, Json& attributes) {
  const size_t vertices = mesh.positions.size();
  const size_t per_vertex = mesh.influences.size() / vertices;
  for (size_t first = 0; first < per_vertex; first += 4) {
    std::vector<uint16_t> joints(4 * vertices);
    std::vector<float> weights(4 * vertices);
    for (size_t vertex = 0; vertex < vertices; ++vertex) {
      for (size_t slot = 0; slot < 4 && first + slot < per_vertex; ++slot) {
        const Influence& influence = mesh.influences[vertex * per_vertex + first + slot];
        Limit{UINT16_MAX, "as a joint's index in glTF"}.check(influence.joint);
        joints[4 * vertex + slot] = influence.joint;
        weights[4 * vertex + slot] = influence.weight;
      }
    }
    attributes[fmt::format("JOINTS_{}", first / 4)] =
        add_accessor<uint16_t>(joints, ComponentType::uint16, 4);
    attributes[fmt::format("WEIGHTS_{}", first / 4)] = add_floats(weights, 4);
  }
}

const Json& Draft::primitive_of(const Mesh& mesh) {
  Json& primitive = primitives_[&mesh];
  if (!primitive.is_null()) return primitive;
  primitive["material"] = add_material(mesh.material);
  primitive["indices"] = add_accessor<uint32_t>(
      {mesh.triangles.front().data(), 3 * mesh.triangles.size()}, ComponentType::uint32, 1);
  Json& attributes = primitive["attributes"];
  attributes["POSITION"] = add_bounded_floats(coordinates_of(mesh.positions), 3);
  if (mesh.material.has_holes) add_mask_attributes(mesh, attributes);
  add_skin_attributes(mesh, attributes);
  for (const std::vector<Eigen::Vector3f>& target : mesh.morph_targets) {
    primitive["targets"].push_back({{"POSITION", add_bounded_floats(coordinates_of(target), 3)}});
  }
  return primitive;
}

}  // namespace cull::gltf
