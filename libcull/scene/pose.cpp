#include "libcull/scene/pose.h"

#include <algorithm>
#include <map>

#include "libcull/scene/deformation.h"
#include "libcull/scene/hierarchy.h"
#include "libcull/scene/input_limits.h"
#include "libcull/scene/parallel_jobs.h"

namespace cull {
namespace {

void fit_shape_bounds(Shape& shape) {
  const Mesh& mesh = *shape.mesh;
  shape.cluster_bounds.resize(mesh.cluster_starts.size());
  shape.bounds.setEmpty();
  for (size_t cluster = 0; cluster < mesh.cluster_starts.size(); ++cluster) {
    Eigen::AlignedBox3f box;
    const uint32_t end = mesh.cluster_end(cluster);
    for (uint32_t triangle = mesh.cluster_starts[cluster]; triangle < end; ++triangle) {
      for (const uint32_t vertex : mesh.triangles[triangle]) box.extend(shape.positions[vertex]);
    }
    shape.cluster_bounds[cluster] = box;
    shape.bounds.extend(box);
  }
}

}  // namespace

Pose::Pose(const Scene& scene)
    : scene_(&scene),
      world_(scene.nodes.size()),
      shape_indices_(scene.objects.size()),
      transforms_(scene.objects.size()),
      present_(scene.objects.size()),
      moves_(scene.objects.size()),
      presence_(scene) {
  const std::vector<const NodeMotion*> motions = motions_by_node(scene);
  std::vector<uint8_t> moving(scene.nodes.size());
  for (const uint32_t node : parents_first(scene)) {
    const std::optional<uint32_t> parent = scene.nodes[node].parent;
    const bool moves_itself = motions[node] != nullptr && motions[node]->moves_node();
    moving[node] = moves_itself || (parent && moving[*parent] != 0);
    if (moving[node] != 0) moving_nodes_.push_back({node, moves_itself ? motions[node] : nullptr});
    place_node(node, scene.nodes[node].local);
  }

  make_shapes(motions, moving);

  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    const uint32_t node = scene.objects[object].node;
    place_object(object);
    present_[object] = presence_.is_shown(node);
    moves_[object] = moving[node] != 0 || shape(object).deforms;
    if (moves(object) || presence_.can_change(node)) changing_.push_back(object);
  }
}

void Pose::make_shapes(std::span<const NodeMotion* const> motions,
                       std::span<const uint8_t> moving) {
  const Scene& scene = *scene_;
  for (const Mesh& mesh : scene.meshes) shapes_.push_back({&mesh, mesh.positions});
  parallel_jobs(shapes_.size(), [&](size_t index) { fit_shape_bounds(shapes_[index]); });

  std::vector<uint8_t> skin_moves;
  skin_moves.reserve(scene.skins.size());
  for (const Skin& skin : scene.skins) {
    skin_moves.push_back(
        std::ranges::any_of(skin, [&](const Joint& joint) { return moving[joint.node] != 0; }));
  }

  std::map<std::pair<uint32_t, uint32_t>, uint32_t> shape_of_node_and_mesh;
  uint64_t deformed_vertices = 0;
  for (size_t index = 0; index < scene.objects.size(); ++index) {
    const Object& object = scene.objects[index];
    const Node& node = scene.nodes[object.node];
    const Mesh& mesh = scene.meshes[object.mesh];
    shape_indices_[index] = object.mesh;
    if (!is_skinned(node, mesh) && !is_morphed(node, mesh)) continue;

    const auto [entry, is_new] =
        shape_of_node_and_mesh.try_emplace({object.node, object.mesh}, shapes_.size());
    shape_indices_[index] = entry->second;
    if (!is_new) continue;
    kVertexLimit.check(deformed_vertices += mesh.positions.size());
    const NodeMotion* motion = motions[object.node];
    const bool weights_change =
        is_morphed(node, mesh) && motion != nullptr && !motion->morph_weights.empty();
    const bool joints_change =
        is_skinned(node, mesh) && (skin_moves[node.skin.value()] != 0 || moving[object.node] != 0);
    shapes_.push_back({.mesh = &mesh, .deforms = weights_change || joints_change});
    deformations_.push_back(
        {entry->second, object.node, weights_change ? &motion->morph_weights : nullptr});
  }
  parallel_jobs(deformations_.size(), [&](size_t index) { deform(deformations_[index]); });
}

void Pose::set_time(double seconds) {
  if (std::isnan(seconds)) throw InputError("the time is not a number");
  if (scene_->motions.empty() || time_ == seconds) return;
  time_ = seconds;
  for (const auto& [node, motion] : moving_nodes_) {
    place_node(node, motion != nullptr ? motion->local_at(seconds) : scene_->nodes[node].local);
  }
  parallel_jobs(deformations_.size(), [&](size_t index) {
    Shape& shape = shapes_[deformations_[index].shape];
    if (!shape.deforms) return;
    deform(deformations_[index]);
    ++shape.revision;
  });
  for (const uint32_t object : changing_) {
    if (!moves(object)) continue;
    place_object(object);
    if (presence_.can_change(scene_->objects[object].node)) detail_bounds_.clear();
  }
  presence_.set_time(seconds);
  update_presence();
}

void Pose::choose_detail(const View& view) {
  if (scene_->detail_groups.empty()) return;
  if (detail_bounds_.empty()) {
    std::vector<Eigen::AlignedBox3d> node_bounds(scene_->nodes.size());
    for (const uint32_t object : changing_) {
      node_bounds[scene_->objects[object].node].extend(
          box_around(transform(object), shape(object).bounds));
    }
    detail_bounds_ = presence_.detail_bounds(std::move(node_bounds));
  }
  presence_.choose_detail(detail_bounds_, view);
  update_presence();
}

Eigen::AlignedBox3d Pose::loose_bounds() const {
  Eigen::AlignedBox3d bounds;
  for (uint32_t object = 0; object < transforms_.size(); ++object) {
    if (is_present(object)) bounds.extend(box_around(transform(object), shape(object).bounds));
  }
  return bounds;
}

void Pose::place_node(uint32_t node, const Transform& local) {
  const std::optional<uint32_t> parent = scene_->nodes[node].parent;
  world_[node] = parent ? world_[*parent] * local : local;
  if (!is_within_reach(world_[node].matrix())) {
    throw InputError("{}: its transform {}", scene_->describe_node(node), kOutOfReach);
  }
}

void Pose::place_object(uint32_t object) {
  const Object& draw = scene_->objects[object];
  const Node& node = scene_->nodes[draw.node];
  Transform& transform = transforms_[object];
  if (is_skinned(node, scene_->meshes[draw.mesh])) {
    transform = skin_space(*scene_, draw.node, world_);
  } else if (node.instances.empty()) {
    transform = world_[draw.node];
  } else {
    transform = world_[draw.node] * node.instances[draw.instance].transform();
  }
  const Eigen::AlignedBox3d box = box_around(transform, shape(object).bounds);
  if (!is_within_reach(transform.matrix()) || !is_within_reach(box.min()) ||
      !is_within_reach(box.max())) {
    throw InputError("{}, instance {}: a coordinate in the world {}",
                     scene_->describe_node(draw.node), draw.instance, kOutOfReach);
  }
}

void Pose::deform(Deformation& deformation) {
  Shape& shape = shapes_[deformation.shape];
  const Node& node = scene_->nodes[deformation.node];
  std::vector<double> weights = node.morph_weights;
  if (deformation.weight_curve != nullptr && time_) {
    deformation.weight_curve->sample(*time_, weights);
  }
  std::vector<Eigen::Vector3f> positions = morphed_positions(*shape.mesh, weights);
  if (is_skinned(node, *shape.mesh)) {
    apply_skin(*scene_, deformation.node, world_, shape.mesh->influences, positions);
  }
  if (!std::ranges::all_of(positions, is_within_reach<Eigen::Vector3f>)) {
    throw InputError("{}: a deformed vertex {}", scene_->describe_node(deformation.node),
                     kOutOfReach);
  }
  deformation.positions = std::make_shared<std::vector<Eigen::Vector3f>>(std::move(positions));
  shape.positions = *deformation.positions;
  fit_shape_bounds(shape);
}

void Pose::update_presence() {
  for (const uint32_t object : changing_) {
    present_[object] = presence_.is_shown(scene_->objects[object].node);
  }
}

}  // namespace cull
