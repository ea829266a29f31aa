#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "libcull/io/decoding_budget.h"
#include "libcull/scene/mesh.h"

struct aiMesh;
struct aiScene;

namespace cull::assimp {

/// Converts the meshes of one imported scene, which share their alpha masks.
class MeshConverter {
 public:
  /// Textures are looked for in the scene, then relative to `folder`.
  MeshConverter(const aiScene& scene, std::filesystem::path folder)
      : scene_(scene), folder_(std::move(folder)) {}

  /// Has no triangles if the source has only points and lines.
  Mesh convert(const aiMesh& source);

 private:
  void read_material(const aiMesh& source, Mesh& mesh);
  std::shared_ptr<const raster::AlphaImage> mask_image(const std::string& name);

  const aiScene& scene_;
  std::filesystem::path folder_;
  DecodingBudget budget_;
  std::map<std::string, std::shared_ptr<const raster::AlphaImage>> masks_;
};

}  // namespace cull::assimp
