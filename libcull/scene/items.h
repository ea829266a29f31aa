#pragma once

#include <cstdint>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// Numbers what a culler decides on: every cluster of every object, in the order of the objects.
/// Where meshes are not split, an item's id is its object's.
class Items {
 public:
  /// The scene must outlive this.
  explicit Items(const Scene& scene);

  [[nodiscard]] uint32_t count() const { return objects_.size(); }
  [[nodiscard]] uint32_t first_of(uint32_t object) const { return firsts_[object]; }
  [[nodiscard]] uint32_t end_of(uint32_t object) const { return firsts_[object + 1]; }
  [[nodiscard]] uint32_t object_of(uint32_t item) const { return objects_[item]; }
  [[nodiscard]] uint32_t cluster_of(uint32_t item) const {
    return item - first_of(object_of(item));
  }
  [[nodiscard]] uint32_t triangle_count(uint32_t item) const { return triangle_counts_[item]; }
  [[nodiscard]] bool are_objects() const { return objects_.size() == scene_->objects.size(); }

  /// The item that holds one of an object's triangles.
  [[nodiscard]] uint32_t holding(uint32_t object, uint32_t triangle) const {
    return end_of(object) - first_of(object) == 1 ? first_of(object) : search(object, triangle);
  }

 private:
  [[nodiscard]] uint32_t search(uint32_t object, uint32_t triangle) const;

  const Scene* scene_;
  std::vector<uint32_t> firsts_;
  std::vector<uint32_t> objects_;
  std::vector<uint32_t> triangle_counts_;
};

}  // namespace cull
