#include "libcull/scene/items.h"

#include <algorithm>

#include "libcull/scene/clusters.h"
#include "libcull/scene/input_limits.h"

namespace cull {

Items::Items(const Scene& scene) : scene_(&scene) {
  const uint64_t total = count_clusters(scene);
  kItemLimit.check(total);
  objects_.reserve(total);
  triangle_counts_.reserve(total);
  firsts_.reserve(scene.objects.size() + 1);
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    firsts_.push_back(objects_.size());
    const Mesh& mesh = scene.meshes[scene.objects[object].mesh];
    for (size_t cluster = 0; cluster < mesh.cluster_starts.size(); ++cluster) {
      objects_.push_back(object);
      triangle_counts_.push_back(mesh.cluster_end(cluster) - mesh.cluster_starts[cluster]);
    }
  }
  firsts_.push_back(objects_.size());
}

uint32_t Items::search(uint32_t object, uint32_t triangle) const {
  const std::vector<uint32_t>& starts = scene_->meshes[scene_->objects[object].mesh].cluster_starts;
  return first_of(object) + (std::ranges::upper_bound(starts, triangle) - starts.begin() - 1);
}

}  // namespace cull
