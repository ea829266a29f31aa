#include "libcull/io/gltf/material.h"

#include <algorithm>

#include "libcull/io/gltf/constants.h"

namespace cull::gltf {
namespace {

raster::Wrap read_wrap(Field wrap) {
  const auto* code = std::ranges::find(kWrapCodes, wrap.count(kWrapCodes.front()));
  if (code == kWrapCodes.end()) wrap.fail("{} is not a wrap mode", wrap.count());
  return static_cast<raster::Wrap>(code - kWrapCodes.begin());
}

Field mask_image_index(Field texture) {
  // WebP comes first: the plain source beside it is a fallback, and may be a JPEG without alpha.
  if (const Field webp = texture.extension("EXT_texture_webp")["source"]) return webp;
  if (texture["source"]) return texture["source"];
  const std::vector<std::string_view> extensions = texture["extensions"].keys();
  if (extensions.empty()) texture.fail("it has no image");
  texture.fail("{} is not supported; give it a PNG or WebP image", extensions.front());
}

void read_mask_texture(Document& document, Field info, MaterialUse& use) {
  const Field texture = info.required("index").entry_of("textures");
  const Field sampler = texture["sampler"].entry_of("samplers");
  raster::AlphaMask& mask = use.material.mask;
  mask.image = naming_errors([&] { return info.place() + " is an alpha mask"; },
                             [&] { return document.alpha_image(mask_image_index(texture)); });
  mask.wrap_u = read_wrap(sampler["wrapS"]);
  mask.wrap_v = read_wrap(sampler["wrapT"]);

  const Field transform = info.extension("KHR_texture_transform");
  use.texcoord_set = transform["texCoord"].count(info["texCoord"].count());
  // The angle is counter-clockwise in the image, where v points down.
  use.texcoord_transform.translate(transform["offset"].numbers<2>({0, 0}))
      .rotate(-transform["rotation"].number())
      .scale(transform["scale"].numbers<2>({1, 1}));
}

MaterialUse read_one_material(Document& document, Field source) {
  MaterialUse use;
  Material& material = use.material;
  material.double_sided = source["doubleSided"].flag();
  const std::string_view mode = source["alphaMode"].text("OPAQUE");
  if (mode == "BLEND") {
    material.opacity = Opacity::blended;
  } else if (mode == "MASK") {
    material.opacity = Opacity::masked;
    material.has_holes = true;
    material.mask.cutoff = static_cast<float>(source["alphaCutoff"].number(0.5));
    const Field glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
    const Field metallic = source["pbrMetallicRoughness"];
    const Field colour = glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"];
    const Field texture = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
    material.mask.factor = static_cast<float>(colour.numbers<4>({1, 1, 1, 1}).w());
    if (texture) read_mask_texture(document, texture, use);
  } else if (mode != "OPAQUE") {
    source["alphaMode"].fail("must be OPAQUE, MASK or BLEND, not {}", mode);
  }
  if (source.extension("KHR_materials_transmission")["transmissionFactor"].number() > 0) {
    material.opacity = Opacity::blended;
  }
  return use;
}

}  // namespace

MaterialUse read_material(Document& document, Field material) {
  MaterialUse use = read_one_material(document, material);
  for (const Field& id : material.extension("MSFT_lod")["ids"].items()) {
    const Material& finest = use.material;
    const Material coarser = read_one_material(document, id.entry_of("materials")).material;
    if (finest.has_holes || coarser.has_holes || coarser.opacity != finest.opacity ||
        coarser.double_sided != finest.double_sided) {
      id.fail("MSFT_lod on materials is not supported where the levels can cover differently");
    }
  }
  return use;
}

}  // namespace cull::gltf
