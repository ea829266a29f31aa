#pragma once

#include <span>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

inline bool is_skinned(const Node& node, const Mesh& mesh) {
  return node.skin && !mesh.influences.empty();
}

inline bool is_morphed(const Node& node, const Mesh& mesh) {
  return !node.morph_weights.empty() && !mesh.morph_targets.empty();
}

std::vector<Eigen::Vector3f> morphed_positions(const Mesh& mesh, std::span<const double> weights);

/// The space that a skinned node's positions are kept in; `world` holds every node's transform.
///
/// Joints alone place a skinned mesh, but its node's determinant still sets the winding, so the
/// space is mirrored if the node is. It follows the first joint, which keeps floats small.
Transform skin_space(const Scene& scene, uint32_t node, std::span<const Transform> world);

/// Moves `positions` from the mesh's space to `skin_space`.
void apply_skin(const Scene& scene, uint32_t node, std::span<const Transform> world,
                std::span<const Influence> influences, std::span<Eigen::Vector3f> positions);

}  // namespace cull
