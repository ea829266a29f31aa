#include <webp/encode.h>

#include <numbers>

#include "tests/io/gltf_fixture.h"
#include "tests/io/sample_images.h"

namespace cull::testing {
namespace {

/// The triangle has a masked material, whose texture coordinates are its x and y.
class GltfMaterial : public GltfTest {
 protected:
  GltfMaterial() {
    json.update(Json::parse(R"({
      "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
      "textures": [{"source": 0}], "images": [{"uri": "../leaf%20%C3%A9.tga"}]})"));
    primitive()["material"] = 0;
    attributes()["TEXCOORD_0"] = add_accessor<float>("VEC2", {0, 0, 1, 0, 0, 1});
    folder.write("leaf é.tga", hole_then_solid());
  }

  Json& material() { return json["materials"][0]; }
  Json& texture_info() { return material()["pbrMetallicRoughness"]["baseColorTexture"]; }
};

TEST_F(GltfMaterial, ReadsTheWholeMask) {
  material()["alphaCutoff"] = 0.25;
  material()["doubleSided"] = true;
  material()["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 0, 0.75};
  json["textures"][0]["sampler"] = add("samplers", {{"wrapS", 33648}, {"wrapT", 33071}});
  const Material loaded = load_mesh().material;
  EXPECT_EQ(loaded.opacity, Opacity::masked);
  EXPECT_TRUE(loaded.double_sided);
  EXPECT_THAT(loaded.mask.image->texels, ElementsAre(1, 255));
  EXPECT_EQ(loaded.mask.cutoff, 0.25);
  EXPECT_EQ(loaded.mask.factor, 0.75);
  EXPECT_EQ(loaded.mask.wrap_u, raster::Wrap::mirror);
  EXPECT_EQ(loaded.mask.wrap_v, raster::Wrap::clamp);
}

TEST_F(GltfMaterial, TransformsTheChosenTextureCoordinates) {
  // A quarter turn into the image's lower left quadrant.
  attributes()["TEXCOORD_1"] = Json(attributes()["TEXCOORD_0"]);
  attributes().erase("TEXCOORD_0");
  texture_info()["extensions"]["KHR_texture_transform"] = {{"offset", {0, 1}},
                                                           {"rotation", std::numbers::pi / 2},
                                                           {"scale", {0.5, 0.25}},
                                                           {"texCoord", 1}};
  EXPECT_THAT(load_mesh().mask_coordinates,
              ElementsAre(is_at(0, 1, 1), is_at(0, 0.5, 1), is_at(0.25, 1, 1)));
  texture_info().erase("extensions");
  EXPECT_THAT(refusal(), HasSubstr("\"TEXCOORD_0\" is missing"));
}

TEST_F(GltfMaterial, TakesVertexAlphaFromFourComponentsOnly) {
  attributes()["COLOR_0"] = add_accessor("VEC4", std::vector<uint8_t>(12, 51), true);
  EXPECT_THAT(load_mesh().mask_coordinates[1], is_at(1, 0, 0.2));
  attributes()["COLOR_0"] = add_accessor("VEC3", std::vector<float>(9, 0));
  EXPECT_THAT(load_mesh().mask_coordinates[1], is_at(1, 0, 1));
}

TEST_F(GltfMaterial, PrefersSpecularGlossinessAndWebp) {
  uint8_t* webp = nullptr;
  const std::array<uint8_t, 8> rgba{9, 9, 9, 200, 9, 9, 9, 100};
  const size_t size = WebPEncodeLosslessRGBA(rgba.data(), 2, 1, 8, &webp);
  const size_t image = add("images", {{"bufferView", add_view({webp, webp + size})}});
  WebPFree(webp);
  const size_t texture =
      add("textures", {{"source", 0}, {"extensions", {{"EXT_texture_webp", {{"source", image}}}}}});
  material()["extensions"]["KHR_materials_pbrSpecularGlossiness"] = {
      {"diffuseFactor", {1, 1, 1, 0.5}}, {"diffuseTexture", {{"index", texture}}}};
  const raster::AlphaMask mask = load_mesh().material.mask;
  EXPECT_THAT(mask.image->texels, ElementsAre(200, 100));
  EXPECT_EQ(mask.factor, 0.5);
}

TEST_F(GltfMaterial, TransmissionHidesNothingAndKeepsItsHoles) {
  Json& transmission = material()["extensions"]["KHR_materials_transmission"] = Json::object();
  EXPECT_EQ(load_mesh().material.opacity, Opacity::masked);
  transmission["transmissionFactor"] = 0.1;
  EXPECT_EQ(load_mesh().material.opacity, Opacity::blended);
  EXPECT_TRUE(load_mesh().material.has_holes);
}

TEST_F(GltfMaterial, NeedsATextureOnlyIfItIsAMask) {
  json["images"][0]["uri"] = "gone.png";
  EXPECT_THAT(refusal(),
              HasSubstr("baseColorTexture is an alpha mask: images[0].uri: \"gone.png\""));
  folder.write("models/gone.png", "no image");
  EXPECT_THAT(refusal(), HasSubstr("images[0]: not a PNG"));
  material()["alphaMode"] = "BLEND";
  EXPECT_EQ(load_mesh().material.opacity, Opacity::blended);
  material()["alphaMode"] = "OPAQUE";
  EXPECT_EQ(load_mesh().material.opacity, Opacity::opaque);
}

TEST_F(GltfMaterial, RefusesMasksThatItCannotFollow) {
  primitive()["targets"] = Json::parse(R"([{"TEXCOORD_0": 1}])");
  EXPECT_THAT(refusal(), HasSubstr("morphing the TEXCOORD_0"));
  primitive().erase("targets");
  material()["extensions"]["MSFT_lod"]["ids"] = {add("materials", Json::object())};
  EXPECT_THAT(refusal(), HasSubstr("MSFT_lod on materials"));
  json["textures"][0] = Json::parse(R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})");
  EXPECT_THAT(refusal(), HasSubstr("KHR_texture_basisu is not supported"));
}

TEST_F(GltfMaterial, RefusesAMaskPastTheLimit) {
  folder.write("leaf é.tga", tga_row(std::string(16385, 'x'), 1));
  EXPECT_THAT(refusal(), HasSubstr("16385 texels along a side of an alpha mask is past the limit"));
}

}  // namespace
}  // namespace cull::testing
