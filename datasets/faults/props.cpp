#include "datasets/faults/props.h"

namespace cull::faults {
namespace {

void add_prop_skin(const Prop& prop, uint32_t node, Scene& scene) {
  const auto joint = static_cast<uint32_t>(scene.nodes.size());
  scene.nodes.push_back({.name = prop.name + "_root", .local = prop.transform});
  scene.nodes.push_back({.name = prop.name + "_limb", .parent = joint});
  const Eigen::Vector3f shift = prop.skin_shift.value();
  scene.motions.push_back(
      {.node = joint + 1, .translation = {Interpolation::step, {0}, {shift.begin(), shift.end()}}});
  scene.nodes[node].skin = static_cast<uint32_t>(scene.skins.size());
  scene.skins.push_back({{joint}, {joint + 1}});
  scene.meshes[node].influences.assign(prop.mesh.positions.size(), {.joint = 1, .weight = 1});
}

NodeMotion motion_of_prop(const Prop& prop, uint32_t node) {
  NodeMotion motion{.node = node};
  if (prop.vanishes_at) motion.visibility = {Interpolation::step, {0, *prop.vanishes_at}, {1, 0}};
  if (prop.velocity.isZero(0)) return motion;

  constexpr float kSeconds = 16;
  const Eigen::Vector3d scale = prop.transform.linear().colwise().norm();
  const Eigen::Matrix3d rotation = prop.transform.linear() * scale.cwiseInverse().asDiagonal();
  motion.rest = {prop.transform.translation(), Eigen::Quaterniond(rotation), scale};
  const Eigen::Vector3f from = prop.transform.translation().cast<float>();
  const Eigen::Vector3f to = from + kSeconds * prop.velocity;
  motion.translation = {Interpolation::linear,
                        {kActionStart, kActionStart + kSeconds},
                        {from.x(), from.y(), from.z(), to.x(), to.y(), to.z()}};
  return motion;
}

}  // namespace

Scene scene_of(std::span<const Prop> props) {
  Scene scene;
  scene.nodes.resize(props.size());
  for (uint32_t node = 0; node < props.size(); ++node) {
    const Prop& prop = props[node];
    scene.meshes.push_back(prop.mesh);
    scene.nodes[node] = {.name = prop.name, .local = prop.transform, .roles = prop.roles};
    if (prop.copies > 1) scene.nodes[node].instances.resize(prop.copies);
    for (uint32_t copy = 0; copy < prop.copies; ++copy) {
      scene.objects.push_back({.node = node, .instance = copy, .mesh = node});
    }
    if (prop.skin_shift) add_prop_skin(prop, node, scene);
    if (prop.vanishes_at || !prop.velocity.isZero(0)) {
      scene.motions.push_back(motion_of_prop(prop, node));
    }
  }
  return scene;
}

}  // namespace cull::faults
