#include "libcull/scene/validate.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "libcull/scene/clusters.h"
#include "libcull/scene/deformation.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/input_limits.h"
#include "libcull/scene/parallel_jobs.h"
#include "libcull/scene/pose.h"

namespace cull {
namespace {

void check_index(uint32_t index, size_t count, std::string_view what) {
  if (index >= count) throw InputError("{} {} does not exist; there are {}", what, index, count);
}

void check_vertex_data(std::span<const Eigen::Vector3f> data, size_t vertices,
                       std::string_view what) {
  if (data.size() != vertices) {
    throw InputError("{} {}s were given for {} vertices", data.size(), what, vertices);
  }
  const auto wrong = std::ranges::find_if_not(data, is_within_reach<Eigen::Vector3f>);
  if (wrong != data.end()) {
    throw InputError("the {} of vertex {} {}", what, wrong - data.begin(), kOutOfReach);
  }
}

void check_material(const Material& material) {
  if (material.opacity != Opacity::blended &&
      material.has_holes != (material.opacity == Opacity::masked)) {
    throw InputError("a masked material must have holes, and an opaque one none");
  }
  const raster::AlphaMask& mask = material.mask;
  if (!std::isfinite(mask.factor) || !std::isfinite(mask.cutoff)) {
    throw InputError("the alpha factor or cutoff is not finite");
  }
  if (mask.image &&
      (mask.image->width <= 0 || mask.image->height <= 0 ||
       mask.image->texels.size() != static_cast<size_t>(mask.image->width) * mask.image->height)) {
    throw InputError("the alpha mask's texels do not fill its width and height");
  }
}

void check_mesh(const Mesh& mesh) {
  if (mesh.triangles.empty()) throw InputError("it has no triangles");
  const size_t vertices = mesh.positions.size();
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const uint32_t highest = std::ranges::max(mesh.triangles[triangle]);
    if (highest >= vertices) {
      throw InputError("triangle {} uses vertex {}, but there are {}", triangle, highest, vertices);
    }
  }
  check_vertex_data(mesh.positions, vertices, "position");
  for (const auto& target : mesh.morph_targets) check_vertex_data(target, vertices, "morph offset");
  check_material(mesh.material);
  if (mesh.material.has_holes) {
    check_vertex_data(mesh.mask_coordinates, vertices, "mask coordinate");
  }

  if (mesh.influences.size() % vertices != 0) {
    throw InputError("its vertices differ in their number of joints");
  }
  for (const Influence& influence : mesh.influences) {
    if (!std::isfinite(influence.weight) || influence.weight < 0) {
      throw InputError("a weight of joint {} is {}", influence.joint, influence.weight);
    }
  }

  const std::vector<uint32_t>& starts = mesh.cluster_starts;
  if (starts.empty() || starts.front() != 0 || starts.back() >= mesh.triangles.size() ||
      std::ranges::adjacent_find(starts, std::greater_equal{}) != starts.end()) {
    throw InputError("cluster starts must rise from 0 and stay below its {} triangles",
                     mesh.triangles.size());
  }
}

std::string describe_mesh(const Scene& scene, size_t mesh) {
  const auto user = std::ranges::find(scene.objects, mesh, &Object::mesh);
  if (user == scene.objects.end() || user->node >= scene.nodes.size()) {
    return fmt::format("mesh {}", mesh);
  }
  return fmt::format("mesh {} (primitive {} of {})", mesh, user->primitive,
                     scene.describe_node(user->node));
}

void check_meshes(const Scene& scene) {
  uint64_t triangles = 0;
  uint64_t vertices = 0;
  for (const Mesh& mesh : scene.meshes) {
    triangles += mesh.triangles.size();
    vertices += mesh.positions.size();
  }
  kTriangleLimit.check(triangles);
  kVertexLimit.check(vertices);
  parallel_jobs(scene.meshes.size(), [&](size_t mesh) {
    naming_errors([&] { return describe_mesh(scene, mesh); },
                  [&] { check_mesh(scene.meshes[mesh]); });
  });
}

void check_object(const Scene& scene, const Object& object) {
  check_index(object.mesh, scene.meshes.size(), "mesh");
  const Node& node = scene.nodes[object.node];
  const Mesh& mesh = scene.meshes[object.mesh];
  if (!node.instances.empty()) check_index(object.instance, node.instances.size(), "instance");
  if (is_morphed(node, mesh) && node.morph_weights.size() != mesh.morph_targets.size()) {
    throw InputError("it has {} weights for {} morph targets", node.morph_weights.size(),
                     mesh.morph_targets.size());
  }
  if (is_skinned(node, mesh)) {
    if (!node.instances.empty()) throw InputError("instancing a skinned mesh is not supported");
    check_index(node.skin.value(), scene.skins.size(), "skin");
    check_index(std::ranges::max(mesh.influences, {}, &Influence::joint).joint,
                scene.skins[node.skin.value()].size(), "joint");
  }
}

void check_curve(const Curve& curve, size_t width, std::string_view what) {
  if (curve.values.size() != curve.times.size() * curve.values_per_key(width)) {
    throw InputError("its {} animation has {} numbers for {} keys", what, curve.values.size(),
                     curve.times.size());
  }
  const auto is_finite = [](float number) { return std::isfinite(number); };
  if (!std::ranges::all_of(curve.times, is_finite) ||
      !std::ranges::all_of(curve.values, is_finite)) {
    throw InputError("its {} animation holds a NaN or an infinity", what);
  }
  if (!std::ranges::is_sorted(curve.times)) {
    throw InputError("the times of its {} animation go backwards", what);
  }
}

void check_motion(const Node& node, const NodeMotion& motion) {
  check_curve(motion.translation, 3, "translation");
  check_curve(motion.rotation, 4, "rotation");
  check_curve(motion.scale, 3, "scale");
  check_curve(motion.morph_weights, node.morph_weights.size(), "morph weight");
  check_curve(motion.visibility, 1, "visibility");
}

/// Runs a check of one node, and names the node in what it throws.
template <class Check>
void check_at_node(const Scene& scene, uint32_t node, const Check& check) {
  check_index(node, scene.nodes.size(), "node");
  naming_errors([&] { return scene.describe_node(node); }, check);
}

void check_motions_and_levels(const Scene& scene) {
  std::vector<uint8_t> has_motion(scene.nodes.size());
  for (const NodeMotion& motion : scene.motions) {
    check_at_node(scene, motion.node, [&] {
      if (has_motion[motion.node]++ != 0) throw InputError("it has two motions");
      check_motion(scene.nodes[motion.node], motion);
    });
  }
  std::vector<uint8_t> is_level(scene.nodes.size());
  for (const DetailGroup& group : scene.detail_groups) {
    if (group.empty()) throw InputError("a detail group has no levels");
    for (const DetailLevel& level : group) {
      check_at_node(scene, level.node, [&] {
        if (is_level[level.node]++ != 0) throw InputError("it is a level of detail twice");
        if (std::isnan(level.least_coverage)) throw InputError("its screen coverage is NaN");
      });
    }
  }
}

}  // namespace

void validate(const Scene& scene) {
  kObjectLimit.check(scene.objects.size());
  check_meshes(scene);
  for (const auto* objects : {&scene.objects, &scene.marker_shapes}) {
    for (const Object& object : *objects) {
      check_at_node(scene, object.node, [&] { check_object(scene, object); });
    }
  }
  kItemLimit.check(count_clusters(scene));
  for (const SceneCamera& camera : scene.cameras) {
    check_index(camera.node, scene.nodes.size(), "a camera's node");
  }
  for (const Skin& skin : scene.skins) {
    for (const Joint& joint : skin) check_index(joint.node, scene.nodes.size(), "a joint's node");
  }
  check_motions_and_levels(scene);
  const Pose at_rest(scene);  // Finds cycles, and transforms that are only too large combined.
}

}  // namespace cull
