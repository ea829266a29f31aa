#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "libcull/io/gltf/accessor.h"
#include "libcull/scene/mesh.h"

namespace draco {
class Mesh;
}

namespace cull::gltf {

/// A primitive decoded from its KHR_draco_mesh_compression object.
class DracoPrimitive {
 public:
  DracoPrimitive(Document& document, Field extension);
  ~DracoPrimitive();

  [[nodiscard]] std::vector<Triangle> triangles() const;
  /// The attribute in the format of the accessor at `accessor_index`, if it was compressed.
  [[nodiscard]] std::optional<Accessor> attribute(std::string_view name, Field accessor_index,
                                                  DecodingBudget& budget) const;

 private:
  Field extension_;
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace cull::gltf
