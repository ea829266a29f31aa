#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

/// The triangle is compressed, with byte colours whose alpha is a fifth of the vertex's x.
class GltfDraco : public GltfTest {
 protected:
  void compress(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const float positions[3][3] = {{0, 0, 0}, {5, 0, 0}, {1, 3, 0}};
    const uint8_t colours[3][4] = {{9, 9, 9, 0}, {9, 9, 9, 255}, {9, 9, 9, 51}};
    const int position =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colour = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
    builder.SetAttributeValuesForFace(position, {}, positions[0], positions[1], positions[2]);
    builder.SetAttributeValuesForFace(colour, {}, colours[0], colours[1], colours[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", add_view({encoded.data(), encoded.size()})},
        {"attributes", {{"POSITION", position}, {"COLOR_0", colour}}}};
    attributes()["COLOR_0"] = add_accessor("VEC4", std::vector<uint8_t>(12), true);
    primitive()["material"] = add("materials", {{"alphaMode", "MASK"}});
  }
};

TEST_F(GltfDraco, DecodesBothMethodsAndNormalizesAsTheAccessorSays) {
  for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    compress(method);
    const Mesh mesh = load_mesh();
    const auto& at = mesh.positions;
    const auto [a, b, c] = mesh.triangles.at(0);
    EXPECT_THAT((at[b] - at[a]).cross(at[c] - at[a]), is_at(0, 0, 15));
    for (const uint32_t vertex : {a, b, c}) {
      EXPECT_FLOAT_EQ(mesh.mask_coordinates[vertex].z(), at[vertex].x() / 5);
    }
  }
}

TEST_F(GltfDraco, RefusesValuesOfAnotherScaleAndDamage) {
  compress(draco::MESH_EDGEBREAKER_ENCODING);
  json["accessors"][1]["componentType"] = 5123;
  EXPECT_THAT(refusal(), HasSubstr("COLOR_0: the Draco value of vertex 0 does not fit"));
  json["bufferViews"][1]["byteLength"] = 30;
  EXPECT_THAT(refusal(), HasSubstr("KHR_draco_mesh_compression: the data is damaged"));
}

}  // namespace
}  // namespace cull::testing
