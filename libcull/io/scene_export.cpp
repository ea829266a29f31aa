#include "libcull/io/scene_export.h"

#include <strings.h>

#include "libcull/io/glb_writer.h"
#include "libcull/io/path_csv.h"
#include "libcull/scene/error.h"

namespace cull {

std::vector<std::filesystem::path> export_scene(const Scene& scene,
                                                const std::filesystem::path& path) {
  if (strcasecmp(path.extension().c_str(), ".glb") == 0) {
    write_glb(scene, path);
  } else if (strcasecmp(path.extension().c_str(), ".gltf") == 0) {
    write_gltf(scene, path);
  } else {
    throw InputError("{}: an export's name must end in .glb or .gltf", path.string());
  }
  if (scene.walk.empty()) return {path};
  const std::filesystem::path walk = std::filesystem::path(path).replace_extension(".path.csv");
  write_path(scene.walk, walk);
  return {path, walk};
}

void check_not_source(const std::filesystem::path& path, const std::filesystem::path& source) {
  std::error_code ignored;
  if (std::filesystem::equivalent(source, path, ignored)) {
    throw InputError(
        "an export keeps only what changes visibility, so it cannot replace its own source");
  }
}

}  // namespace cull
