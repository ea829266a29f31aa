#include "libcull/io/assimp/reader.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <span>

#include "libcull/io/assimp/files.h"
#include "libcull/io/assimp/meshes.h"
#include "libcull/io/assimp/prechecks.h"
#include "libcull/io/role_keys.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/scene/error_place.h"

namespace cull::assimp {
namespace {

template <class Key>
bool keys_differ(const Key* keys, unsigned count) {
  return std::any_of(keys, keys + count,
                     [&](const Key& key) { return key.mValue != keys->mValue; });
}

/// Assimp turns FBX's curves into straight lines, so a replay would not be the file's motion.
/// A take in which nothing changes is harmless, and most exporters write one.
void refuse_motion(const aiScene& source) {
  constexpr std::string_view kAdvice = "is not supported in FBX; export the scene as glTF";
  for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
    if (mesh->HasBones()) throw InputError("the skin of \"{}\" {}", mesh->mName.C_Str(), kAdvice);
    if (mesh->mNumAnimMeshes > 0) {
      throw InputError("the blend shape of \"{}\" {}", mesh->mName.C_Str(), kAdvice);
    }
  }
  for (const aiAnimation* take : std::span(source.mAnimations, source.mNumAnimations)) {
    for (const aiNodeAnim* node : std::span(take->mChannels, take->mNumChannels)) {
      if (keys_differ(node->mPositionKeys, node->mNumPositionKeys) ||
          keys_differ(node->mRotationKeys, node->mNumRotationKeys) ||
          keys_differ(node->mScalingKeys, node->mNumScalingKeys)) {
        throw InputError("the animation of \"{}\" {}", node->mNodeName.C_Str(), kAdvice);
      }
    }
  }
}

/// An FBX node's property, which may be a boolean or any kind of number.
bool node_flag(const aiNode& node, const char* key, bool absent) {
  if (node.mMetaData == nullptr) return absent;
  if (bool flag = false; node.mMetaData->Get(std::string(key), flag)) return flag;
  if (int32_t whole = 0; node.mMetaData->Get(std::string(key), whole)) return whole != 0;
  if (float real = 0; node.mMetaData->Get(std::string(key), real)) return real != 0;
  return absent;
}

Node convert_node(const aiNode& source, std::optional<uint32_t> parent, const Scene& scene) {
  Node node{.name = source.mName.C_Str(), .parent = parent};
  using Rows = Eigen::Matrix<ai_real, 3, 4, Eigen::RowMajor>;
  const aiMatrix4x4 matrix = source.mTransformation;
  node.local.matrix() = Rows(matrix[0]).cast<double>();
  if (parent) node.roles = scene.nodes[*parent].roles;
  for (const auto& [key, role] : kRoleKeys) {
    node.roles.*role = node_flag(source, key, node.roles.*role);
  }
  return node;
}

/// For each source mesh, its index in the scene if it has triangles.
std::vector<std::optional<uint32_t>> convert_meshes(const aiScene& source,
                                                    const std::filesystem::path& folder,
                                                    Scene& scene) {
  MeshConverter converter(source, folder);
  std::vector<std::optional<uint32_t>> indices(source.mNumMeshes);
  for (size_t index = 0; index < indices.size(); ++index) {
    const aiMesh& original = *source.mMeshes[index];
    Mesh mesh = naming_errors([&] { return fmt::format("mesh \"{}\"", original.mName.C_Str()); },
                              [&] { return converter.convert(original); });
    if (mesh.triangles.empty() || mesh.triangles.size() < original.mNumFaces) {
      ++scene.skipped_primitives;
    }
    if (mesh.triangles.empty()) continue;
    indices[index] = scene.meshes.size();
    scene.meshes.push_back(std::move(mesh));
  }
  return indices;
}

Scene convert_scene(const aiScene& source, const std::filesystem::path& folder) {
  Scene scene;
  const std::vector<std::optional<uint32_t>> meshes = convert_meshes(source, folder, scene);
  std::vector<std::pair<const aiNode*, std::optional<uint32_t>>> waiting{{source.mRootNode, {}}};
  while (!waiting.empty()) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    const auto index = static_cast<uint32_t>(scene.nodes.size());
    scene.nodes.push_back(convert_node(*node, parent, scene));
    for (uint32_t primitive = 0; primitive < node->mNumMeshes; ++primitive) {
      if (const std::optional<uint32_t> mesh = meshes[node->mMeshes[primitive]]) {
        scene.objects.push_back({.node = index, .primitive = primitive, .mesh = *mesh});
      }
    }
    for (unsigned child = node->mNumChildren; child > 0; --child) {
      waiting.emplace_back(node->mChildren[child - 1], index);
    }
  }
  return scene;
}

/// Exporters disagree on which way opacity runs, so a 0 may have been meant as solid.
void warn_of_clear_materials(const aiScene& source, Scene& scene) {
  for (const aiMaterial* material : std::span(source.mMaterials, source.mNumMaterials)) {
    float opacity = 1;
    material->Get(AI_MATKEY_OPACITY, opacity);
    if (opacity > 0) continue;
    scene.warnings.push_back(
        fmt::format("materials with an opacity of 0, such as \"{}\", hide nothing",
                    material->GetName().C_Str()));
    return;
  }
}

}  // namespace

Scene read_scene(const std::filesystem::path& path, std::string_view extension) {
  std::string bytes = read_scene_bytes(path);
  if (extension == ".obj") bytes = tidy_obj(bytes);
  if (extension == ".ply") check_ply(bytes);
  if (extension == ".stl") check_stl(bytes);

  const std::string name = path.filename().string();
  Assimp::Importer importer;
  auto* files = new Files(path.parent_path(), name, std::move(bytes));
  importer.SetIOHandler(files);  // Takes ownership.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* source =
      importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
  if (source == nullptr) throw InputError("damaged or unsupported: {}", importer.GetErrorString());
  refuse_motion(*source);

  Scene scene = convert_scene(*source, path.parent_path());
  if (!files->missing().empty()) {
    scene.warnings.push_back(fmt::format("\"{}\" cannot be read, so its materials count as opaque",
                                         files->missing().front()));
  }
  warn_of_clear_materials(*source, scene);
  if (source->HasCameras()) scene.warnings.emplace_back("FBX cameras are not read");
  return scene;
}

}  // namespace cull::assimp
