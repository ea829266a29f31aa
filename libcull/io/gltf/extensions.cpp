#include "libcull/io/gltf/extensions.h"

#include <algorithm>

namespace cull::gltf {
namespace {

// An entry that ends in an underscore stands for every name that starts with it.

constexpr std::string_view kHandledExtensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "KHR_animation_pointer",   "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",   "KHR_meshopt_compression",
    "KHR_node_visibility",     "MSFT_lod"};

/// These shade, light or annotate. The few that touch alpha are read with the materials.
constexpr std::string_view kShadingExtensions[] = {
    "ADOBE_materials_", "EXT_lights_",    "EXT_materials_", "EXT_texture_",
    "KHR_lights_",      "KHR_materials_", "KHR_texture_",   "KHR_xmp",
    "KHR_xmp_json_ld",  "MSFT_packing_",  "MSFT_texture_"};

/// Refused even if optional: a renderer that knows them covers other pixels.
constexpr std::string_view kCoverageExtensions[] = {"ADOBE_materials_thin_transparency",
                                                    "EXT_mesh_lod",
                                                    "KHR_billboard",
                                                    "KHR_blend",
                                                    "KHR_instancing",
                                                    "KHR_materials_common",
                                                    "KHR_materials_displacement",
                                                    "KHR_techniques_webgl",
                                                    "NV_displacement_micromap"};

bool is_listed(std::span<const std::string_view> list, std::string_view name) {
  return std::ranges::any_of(list, [&](std::string_view entry) {
    return entry.ends_with('_') ? name.starts_with(entry) : name == entry;
  });
}

}  // namespace

void check_extensions(Field root) {
  for (const bool required : {true, false}) {
    for (const Field& entry : root[required ? "extensionsRequired" : "extensionsUsed"].items()) {
      const std::string_view name = entry.text();
      const bool known = is_listed(kHandledExtensions, name) || is_listed(kShadingExtensions, name);
      if (is_listed(kCoverageExtensions, name) || (required && !known)) {
        throw InputError("the extension {} could change what is visible, and is not supported",
                         name);
      }
    }
  }
}

}  // namespace cull::gltf
