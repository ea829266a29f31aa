#include "libcull/scene/deformation.h"

namespace cull {

std::vector<Eigen::Vector3f> morphed_positions(const Mesh& mesh, std::span<const double> weights) {
  std::vector<Eigen::Vector3f> positions = mesh.positions;
  for (size_t target = 0; target < mesh.morph_targets.size() && target < weights.size(); ++target) {
    const auto weight = static_cast<float>(weights[target]);
    if (weight == 0) continue;
    for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
      positions[vertex] += weight * mesh.morph_targets[target][vertex];
    }
  }
  return positions;
}

Transform skin_space(const Scene& scene, uint32_t node, std::span<const Transform> world) {
  const Skin& skin = scene.skins[scene.nodes[node].skin.value()];
  Transform space = Transform::Identity();
  space.translation() = world[skin.front().node].translation();
  if (world[node].linear().determinant() < 0) space(0, 0) = -1;
  return space;
}

void apply_skin(const Scene& scene, uint32_t node, std::span<const Transform> world,
                std::span<const Influence> influences, std::span<Eigen::Vector3f> positions) {
  const Transform from_world = skin_space(scene, node, world).inverse(Eigen::Isometry);
  std::vector<Transform> joints;
  for (const Joint& joint : scene.skins[scene.nodes[node].skin.value()]) {
    joints.push_back(from_world * world[joint.node] * joint.inverse_bind);
  }

  const size_t per_vertex = influences.size() / positions.size();
  for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const std::span<const Influence> pulls = influences.subspan(vertex * per_vertex, per_vertex);
    const Eigen::Vector3d bound = positions[vertex].cast<double>();
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    double total_weight = 0;
    for (const Influence& pull : pulls) {
      if (pull.weight == 0) continue;
      sum += pull.weight * (joints[pull.joint] * bound);
      total_weight += pull.weight;
    }
    // Quantized weights rarely sum to exactly 1. A vertex with none follows its first joint.
    if (total_weight > 0) {
      positions[vertex] = (sum / total_weight).cast<float>();
    } else {
      positions[vertex] = (joints[pulls.front().joint] * bound).cast<float>();
    }
  }
}

}  // namespace cull
