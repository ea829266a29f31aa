#include "libcull/scene/markers.h"

#include <fmt/format.h>

#include <algorithm>

namespace cull {

void set_marker_shapes_aside(Scene& scene) {
  constexpr size_t kMostTrianglesOfAPlainShape = 128;
  const auto shapes = std::stable_partition(
      scene.objects.begin(), scene.objects.end(),
      [&](const Object& object) { return !scene.nodes[object.node].marker.is_set(); });
  const auto detailed = std::find_if(shapes, scene.objects.end(), [&](const Object& shape) {
    return scene.meshes[shape.mesh].triangles.size() > kMostTrianglesOfAPlainShape;
  });
  if (detailed != scene.objects.end()) {
    scene.warnings.push_back(
        fmt::format("{} is marked as a cell or portal, so its mesh is only a shape and is not "
                    "drawn; to draw it, "
                    "mark a parent instead",
                    scene.describe_node(detailed->node)));
  }
  scene.marker_shapes.insert(scene.marker_shapes.end(), shapes, scene.objects.end());
  scene.objects.erase(shapes, scene.objects.end());
  std::ranges::stable_sort(scene.marker_shapes, {}, &Object::node);
}

std::vector<Object> objects_with_marker_shapes(const Scene& scene) {
  std::vector<Object> all(scene.objects.size() + scene.marker_shapes.size());
  std::ranges::merge(scene.objects, scene.marker_shapes, all.begin(), {}, &Object::node,
                     &Object::node);
  return all;
}

}  // namespace cull
