#include "libcull/io/scene_file.h"

#include <algorithm>
#include <cctype>

#include "libcull/io/assimp/reader.h"
#include "libcull/io/gltf/reader.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/validate.h"

namespace cull {
namespace {

Scene read_by_extension(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  if (extension == ".gltf" || extension == ".glb") {
    return gltf::read_scene(read_scene_bytes(path), [&](const std::string& relative) {
      return read_scene_bytes(referenced_path(path.parent_path(), relative));
    });
  }
  if (extension == ".obj" || extension == ".fbx" || extension == ".ply" || extension == ".stl") {
    return assimp::read_scene(path, extension);
  }
  throw InputError("not a supported scene format; use .gltf, .glb, .obj, .fbx, .ply or .stl");
}

}  // namespace

Scene load_scene_file(const std::filesystem::path& path) {
  try {
    return naming_errors([&] { return path.string(); },
                         [&] {
                           Scene scene = read_by_extension(path);
                           validate(scene);
                           return scene;
                         });
  } catch (const std::bad_alloc&) {
    throw SystemError("{}: not enough memory to load the scene", path.string());
  }
}

}  // namespace cull
