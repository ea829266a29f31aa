#include "libcull/io/assimp/meshes.h"

#include <assimp/scene.h>
#include <meshoptimizer.h>

#include <array>
#include <span>

#include "libcull/io/alpha_image.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/scene/error_place.h"

namespace cull::assimp {
namespace {

raster::Wrap wrap_of(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return raster::Wrap::repeat;
  return mode == aiTextureMapMode_Mirror ? raster::Wrap::mirror : raster::Wrap::clamp;
}

/// Assimp gives each corner its own vertex, which would triple the work and shrink the clusters.
void weld_vertices(Mesh& mesh) {
  constexpr size_t kSize = sizeof(Eigen::Vector3f);
  std::vector<std::vector<Eigen::Vector3f>*> arrays{&mesh.positions};
  if (mesh.material.has_holes) arrays.push_back(&mesh.mask_coordinates);
  std::vector<meshopt_Stream> streams;
  streams.reserve(arrays.size());
  for (const auto* array : arrays) streams.push_back({array->data(), kSize, kSize});

  uint32_t* indices = mesh.triangles.front().data();
  const size_t index_count = 3 * mesh.triangles.size();
  std::vector<uint32_t> remap(mesh.positions.size());
  const size_t distinct = meshopt_generateVertexRemapMulti(
      remap.data(), indices, index_count, remap.size(), streams.data(), streams.size());
  meshopt_remapIndexBuffer(indices, indices, index_count, remap.data());
  for (auto* array : arrays) {
    std::vector<Eigen::Vector3f> welded(distinct);
    meshopt_remapVertexBuffer(welded.data(), array->data(), array->size(), kSize, remap.data());
    *array = std::move(welded);
  }
}

}  // namespace

Mesh MeshConverter::convert(const aiMesh& source) {
  Mesh mesh;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
  }
  if (mesh.triangles.empty()) return mesh;
  for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
    mesh.positions.emplace_back(vertex.x, vertex.y, vertex.z);
  }
  read_material(source, mesh);
  weld_vertices(mesh);
  return mesh;
}

void MeshConverter::read_material(const aiMesh& source, Mesh& mesh) {
  const aiMaterial& material = *scene_.mMaterials[source.mMaterialIndex];
  float opacity = 1;
  material.Get(AI_MATKEY_OPACITY, opacity);
  if (opacity < 1) {
    mesh.material.opacity = Opacity::blended;
    return;
  }

  aiString name;
  unsigned uv_set = 0;
  std::array<aiTextureMapMode, 3> wraps{};
  if (material.GetTexture(aiTextureType_OPACITY, 0, &name, nullptr, &uv_set, nullptr, nullptr,
                          wraps.data()) != aiReturn_SUCCESS) {
    return;
  }
  if (!source.HasTextureCoords(uv_set)) {
    throw InputError("it has the alpha mask \"{}\" but no texture coordinates", name.C_Str());
  }
  mesh.material = {.opacity = Opacity::masked,
                   .has_holes = true,
                   .mask = {mask_image(name.C_Str()), wrap_of(wraps[0]), wrap_of(wraps[1])}};
  aiUVTransform transform;
  material.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_OPACITY, 0), transform);
  if (transform.mRotation != 0) throw InputError("a rotated alpha mask is not supported");
  for (const aiVector3D& uv : std::span(source.mTextureCoords[uv_set], source.mNumVertices)) {
    // In these formats v rises from the bottom of the image.
    mesh.mask_coordinates.emplace_back(uv.x * transform.mScaling.x + transform.mTranslation.x,
                                       1 - (uv.y * transform.mScaling.y + transform.mTranslation.y),
                                       1);
  }
}

std::shared_ptr<const raster::AlphaImage> MeshConverter::mask_image(const std::string& name) {
  std::shared_ptr<const raster::AlphaImage>& image = masks_[name];
  if (image) return image;
  const auto read_bytes = [&] {
    // An embedded texture of height 0 is an image file, and its width is its size in bytes.
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    if (embedded != nullptr && embedded->mHeight == 0) {
      return std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    }
    return read_scene_bytes(referenced_path(folder_, name));
  };
  image = naming_errors(
      [&] { return fmt::format("the alpha mask \"{}\"", name); },
      [&] { return decode_alpha_image(read_bytes(), MissingAlpha::brightness, budget_); });
  return image;
}

}  // namespace cull::assimp
