#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/io/gltf/constants.h"
#include "libcull/scene/mesh.h"

namespace cull::gltf {

using Json = nlohmann::json;

/// The numbers of an Eigen matrix, column after column.
template <class Matrix>
std::vector<double> flattened(const Matrix& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

/// A glTF file in the making. Each `add` returns the index of what it added.
class Draft {
 public:
  Json root = Json::object();
  std::string binary;

  size_t add(const char* array, Json entry);
  size_t add_floats(std::span<const float> numbers, int components);
  /// With the `min` and `max` that positions and times must have.
  size_t add_bounded_floats(std::span<const float> numbers, int components);
  /// As bytes of 0 or 1, which is how a boolean is animated.
  size_t add_flags(std::span<const float> numbers);

  /// A mesh's data is stored once, however often its primitive is asked for.
  const Json& primitive_of(const Mesh& mesh);

  /// The owner's object for an extension, which is then listed as used.
  Json& extension(Json& owner, const char* name);

 private:
  /// As `add`, but an equal entry is reused.
  size_t add_shared(const char* array, Json entry);
  size_t add_view(std::string_view bytes);
  template <class Number>
  size_t add_accessor(std::span<const Number> numbers, ComponentType type, int components);
  size_t add_material(const Material& material);
  size_t add_texture(const raster::AlphaMask& mask);
  void add_mask_attributes(const Mesh& mesh, Json& attributes);
  void add_skin_attributes(const Mesh& mesh, Json& attributes);

  std::map<const Mesh*, Json> primitives_;
  std::map<const raster::AlphaImage*, size_t> images_;
  std::map<std::string, size_t> shared_entries_;
  std::set<std::string> extensions_;
};

}  // namespace cull::gltf
