#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "libcull/io/scene_file.h"
#include "tests/scene/sample_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {

using Json = nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline std::string refusal_of_file(const std::filesystem::path& path) {
  return refusal_of([&] { load_scene_file(path); });
}

/// A glTF file for a test to change. It starts as one node that draws the unit triangle.
class GltfTest : public ::testing::Test {
 protected:
  GltfTest() {
    attributes()["POSITION"] = add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  }

  Json& node() { return json["nodes"][0]; }
  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attributes() { return primitive()["attributes"]; }

  size_t add(const char* array, const Json& entry) {
    json[array].push_back(entry);
    return json[array].size() - 1;
  }

  size_t add_view(const std::string& bytes) {
    const size_t offset = binary.size();
    binary.append(bytes).append(-bytes.size() % 4, '\0');
    return add("bufferViews",
               {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
  }

  template <class Number>
  size_t add_accessor(const std::string& type, const std::vector<Number>& numbers,
                      bool normalized = false) {
    const int integer_type = 5118 + 2 * sizeof(Number) + std::is_unsigned_v<Number>;
    const size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    return add("accessors", {{"bufferView", add_view(bytes_of(numbers))},
                             {"componentType", sizeof(Number) == 4 ? 5126 : integer_type},
                             {"normalized", normalized},
                             {"count", numbers.size() / components},
                             {"type", type}});
  }

  /// Writes `models/scene.gltf` and the buffer beside it.
  std::filesystem::path save() {
    json["buffers"][0]["byteLength"] = binary.size();
    folder.write("models/data.bin", binary);
    return folder.write("models/scene.gltf", json.dump());
  }

  Scene load() { return load_scene_file(save()); }
  Mesh load_mesh() { return load().meshes.at(0); }
  std::string refusal() { return refusal_of_file(save()); }

  TempFolder folder;
  std::string binary;
  Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                              "nodes": [{"mesh": 0}], "buffers": [{"uri": "data.bin"}]})");
};

}  // namespace cull::testing
