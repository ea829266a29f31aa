#include "libcull/scene/summary.h"

#include "libcull/scene/pose.h"

namespace cull {

SceneSummary summarize(const Scene& scene, std::optional<double> time) {
  Pose pose(scene);
  pose.set_time(time.value_or(0));
  SceneSummary summary{.meshes = scene.meshes.size(),
                       .cameras = scene.cameras.size(),
                       .duration = scene.duration(),
                       .skipped_primitives = scene.skipped_primitives};
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    if (!pose.is_present(object)) {
      ++summary.absent_objects;
      continue;
    }
    const Shape& shape = pose.shape(object);
    const Transform& transform = pose.transform(object);
    ++summary.objects;
    summary.triangles += shape.mesh->triangles.size();
    // Most objects lie inside what is already known, which saves visiting their vertices.
    if (summary.bounds.contains(box_around(transform, shape.bounds))) continue;
    for (const Triangle& triangle : shape.mesh->triangles) {
      for (const uint32_t vertex : triangle) {
        summary.bounds.extend(transform * shape.positions[vertex].cast<double>());
      }
    }
  }
  return summary;
}

}  // namespace cull
