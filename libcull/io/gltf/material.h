#pragma once

#include <Eigen/Geometry>

#include "libcull/io/gltf/document.h"
#include "libcull/scene/mesh.h"

namespace cull::gltf {

/// A material, and how a primitive's vertices address its alpha mask.
struct MaterialUse {
  Material material;
  uint64_t texcoord_set = 0;
  Eigen::AffineCompact2d texcoord_transform = Eigen::AffineCompact2d::Identity();
};

/// An absent `material` gives glTF's default one.
MaterialUse read_material(Document& document, Field material);

}  // namespace cull::gltf
