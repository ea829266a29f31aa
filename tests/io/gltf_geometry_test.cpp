#include <meshoptimizer.h>

#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

class GltfGeometry : public GltfTest {
 protected:
  /// Moves accessor 0's data into a view that only meshopt can fill.
  Json& compress_positions(const char* extension) {
    const std::vector<float> positions{0, 0, 0, 2, 0, 0, 0, 3, 0};
    std::vector<uint8_t> encoded(meshopt_encodeVertexBufferBound(3, 12));
    encoded.resize(
        meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), positions.data(), 3, 12));
    const size_t view = add_view(bytes_of(encoded));
    Json compressed = json["bufferViews"][view];
    compressed.update({{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}});
    json["bufferViews"][0] = {{"buffer", add("buffers", {{"byteLength", 36}})}, {"byteLength", 36}};
    return json["bufferViews"][0]["extensions"][extension] = compressed;
  }
};

TEST_F(GltfGeometry, StripsAndFansFaceOneWay) {
  const size_t zigzag = add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0});
  const size_t ring = add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 0, 0});
  for (const auto& [mode, positions] : {std::pair{5, zigzag}, {6, ring}}) {
    primitive() = {{"mode", mode}, {"attributes", {{"POSITION", positions}}}};
    const Mesh mesh = load_mesh();
    ASSERT_EQ(mesh.triangles.size(), 3);
    for (const auto& [a, b, c] : mesh.triangles) {
      const auto& at = mesh.positions;
      EXPECT_THAT((at[b] - at[a]).cross(at[c] - at[a]), is_at(0, 0, 1)) << mode;
    }
  }
}

TEST_F(GltfGeometry, SkipsLinesButKeepsThePrimitiveIndex) {
  json["meshes"][0]["primitives"].push_back(Json(primitive()));
  primitive()["mode"] = 1;
  const Scene scene = load();
  ASSERT_EQ(scene.objects.size(), 1);
  EXPECT_EQ(scene.objects[0].primitive, 1);
  EXPECT_EQ(scene.skipped_primitives, 1);
}

TEST_F(GltfGeometry, ScalesIntegersOnlyIfNormalized) {
  const std::vector<int8_t> numbers{-128, -127, 127, 0, 0, 0, 0, 0, 0};
  attributes()["POSITION"] = add_accessor("VEC3", numbers, true);
  EXPECT_THAT(load_mesh().positions[0], is_at(-1, -1, 1));
  attributes()["POSITION"] = add_accessor("VEC3", numbers, false);
  EXPECT_THAT(load_mesh().positions[0], is_at(-128, -127, 127));
}

TEST_F(GltfGeometry, AppliesSparseValuesOverDataOrZeros) {
  const Json sparse{{"count", 1},
                    {"indices", {{"bufferView", add_view("\x02")}, {"componentType", 5121}}},
                    {"values", {{"bufferView", add_view(bytes_of<float>({7, 8, 9}))}}}};
  json["accessors"][0]["sparse"] = sparse;
  EXPECT_THAT(load_mesh().positions, ElementsAre(is_at(0, 0, 0), is_at(1, 0, 0), is_at(7, 8, 9)));
  json["accessors"][0].erase("bufferView");
  EXPECT_THAT(load_mesh().positions, ElementsAre(is_at(0, 0, 0), is_at(0, 0, 0), is_at(7, 8, 9)));
  json["accessors"][0]["count"] = 2;
  primitive()["indices"] = add_accessor<uint8_t>("SCALAR", {0, 1, 1});
  EXPECT_THAT(refusal(), HasSubstr("accessors[0].sparse.indices: element 2 does not exist"));
}

TEST_F(GltfGeometry, CopiesOnlyTheVerticesThatItUses) {
  std::vector<float> numbers;
  for (int vertex = 0; vertex < 100; ++vertex) numbers.insert(numbers.end(), 3, vertex);
  attributes()["POSITION"] = add_accessor("VEC3", numbers);
  for (const std::vector<uint16_t>& indices : {std::vector<uint16_t>{90, 5, 40}, {52, 50, 51}}) {
    primitive()["indices"] = add_accessor("SCALAR", indices);
    const Mesh mesh = load_mesh();
    ASSERT_EQ(mesh.positions.size(), 3);
    for (int corner = 0; corner < 3; ++corner) {
      EXPECT_EQ(mesh.positions[mesh.triangles[0][corner]].x(), indices[corner]);
    }
  }
}

TEST_F(GltfGeometry, DecodesMeshoptUnderBothNames) {
  for (const char* extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    compress_positions(extension);
    EXPECT_THAT(load_mesh().positions, ElementsAre(is_at(0, 0, 0), is_at(2, 0, 0), is_at(0, 3, 0)));
  }
}

TEST_F(GltfGeometry, RefusesMeshoptThatItCannotDecode) {
  Json& extension = compress_positions("KHR_meshopt_compression");
  extension["filter"] = "COLOR";
  EXPECT_THAT(refusal(), HasSubstr("KHR_meshopt_compression.filter: COLOR is not supported"));
  extension.erase("filter");
  extension["byteLength"] = 8;
  EXPECT_THAT(refusal(), HasSubstr("the data is damaged"));
  extension["count"] = 1'000'000'000;
  EXPECT_THAT(refusal(), HasSubstr("8 bytes cannot hold 1000000000 elements"));
}

TEST_F(GltfGeometry, NamesAnIndexOutOfRange) {
  primitive()["indices"] = add_accessor<uint16_t>("SCALAR", {0, 1, 2, 0, 1, 65535});
  EXPECT_THAT(refusal(),
              HasSubstr("meshes[0].primitives[0]: triangle 1 uses vertex 65535, but there are 3"));
}

TEST_F(GltfGeometry, NamesAVertexThatIsNotFinite) {
  attributes()["POSITION"] = add_accessor<float>("VEC3", {0, 0, 0, 1, NAN, 0, 0, 1, 0});
  EXPECT_THAT(refusal(), HasSubstr("accessors[1]: element 1 is NaN or infinite"));
}

TEST_F(GltfGeometry, NamesDataThatRunsPastItsEnd) {
  json["accessors"][0]["byteOffset"] = 4;
  EXPECT_THAT(refusal(), HasSubstr("accessors[0]: it ends at byte 40 of a buffer view of 36"));
  json["bufferViews"][0]["byteLength"] = 40;
  EXPECT_THAT(refusal(), HasSubstr("bufferViews[0]: it ends at byte 40 of a buffer of 36"));
}

TEST_F(GltfGeometry, ReadsEverySetOfJoints) {
  json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 10]}])");
  json["skins"] = Json::parse(R"([{"joints": [1, 2]}])");
  for (const uint8_t set : {0, 1}) {
    const std::string suffix = std::to_string(set);
    attributes()["JOINTS_" + suffix] = add_accessor("VEC4", std::vector<uint8_t>(12, set));
    attributes()["WEIGHTS_" + suffix] =
        add_accessor("VEC4", std::vector<float>(12, set == 0 ? 0.2F : 0.05F));
  }
  const Scene scene = load();
  EXPECT_THAT(world_vertex(Pose(scene), 0, 1), is_at(1, 0, 2));
}

}  // namespace
}  // namespace cull::testing
