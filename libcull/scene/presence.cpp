#include "libcull/scene/presence.h"

#include <algorithm>
#include <numbers>

#include "libcull/scene/hierarchy.h"

namespace cull {

double screen_coverage(const Eigen::AlignedBox3d& box, const View& view) {
  if (box.isEmpty()) return 1;
  double radius_squared = box.sizes().squaredNorm() / 4;
  if (!view.orthographic) {
    const double tangent_length_squared = (box.center() - view.eye).squaredNorm() - radius_squared;
    if (tangent_length_squared <= 0) return 1;
    radius_squared /= tangent_length_squared;
  }
  return std::min(1.0, std::numbers::pi * radius_squared / view.window.volume());
}

Presence::Presence(const Scene& scene) : scene_(&scene), states_(scene.nodes.size()) {
  for (const NodeMotion& motion : scene.motions) {
    states_[motion.node].can_change = !motion.visibility.empty();
  }
  for (const DetailGroup& group : scene.detail_groups) {
    for (const DetailLevel& level : group) {
      states_[level.node].can_change = true;
      states_[level.node].chosen = &level == &group.front();
    }
  }
  const std::vector<uint32_t> order = parents_first(scene);
  for (const uint32_t node : order) {
    const std::optional<uint32_t> parent = scene.nodes[node].parent;
    states_[node].visible = scene.nodes[node].visible;
    if (parent && can_change(*parent)) states_[node].can_change = true;
    if (can_change(node)) changing_nodes_.push_back(node);
  }
  inherit(order);
}

void Presence::set_time(double seconds) {
  for (const NodeMotion& motion : scene_->motions) {
    if (motion.visibility.empty()) continue;
    double visible = 0;
    motion.visibility.sample(seconds, {&visible, 1});
    states_[motion.node].visible = visible != 0;
  }
  inherit(changing_nodes_);
}

void Presence::choose_detail(std::span<const Eigen::AlignedBox3d> bounds, const View& view) {
  for (size_t group = 0; group < bounds.size(); ++group) {
    const double coverage = screen_coverage(bounds[group], view);
    bool taken = false;
    for (const DetailLevel& level : scene_->detail_groups[group]) {
      const bool reached = coverage >= level.least_coverage;
      states_[level.node].chosen = reached && !taken;
      taken = taken || reached;
    }
  }
  inherit(changing_nodes_);
}

std::vector<Eigen::AlignedBox3d> Presence::detail_bounds(
    std::vector<Eigen::AlignedBox3d> node_bounds) const {
  for (auto node = changing_nodes_.rbegin(); node != changing_nodes_.rend(); ++node) {
    if (const auto parent = scene_->nodes[*node].parent) {
      node_bounds[*parent].extend(node_bounds[*node]);
    }
  }
  std::vector<Eigen::AlignedBox3d> bounds;
  bounds.reserve(scene_->detail_groups.size());
  for (const DetailGroup& group : scene_->detail_groups) {
    bounds.push_back(node_bounds[group.front().node]);
  }
  return bounds;
}

void Presence::inherit(std::span<const uint32_t> nodes) {
  for (const uint32_t node : nodes) {
    const std::optional<uint32_t> parent = scene_->nodes[node].parent;
    NodeState& state = states_[node];
    state.shown = state.visible && state.chosen && (!parent || is_shown(*parent));
  }
}

}  // namespace cull
