#include "datasets/generators/scene_builder.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <utility>

namespace cull::generators {

Transform placement(const Eigen::Vector3d& position, double quarter_turns) {
  double cosine = std::cos(quarter_turns * std::numbers::pi / 2);
  double sine = std::sin(quarter_turns * std::numbers::pi / 2);
  if (quarter_turns == std::round(quarter_turns)) {
    cosine = std::round(cosine);
    sine = std::round(sine);
  }
  Transform transform = Transform::Identity();
  transform(0, 0) = transform(2, 2) = cosine;
  transform(0, 2) = sine;
  transform(2, 0) = -sine;
  transform.translation() = position;
  return transform;
}

Kind SceneBuilder::add_kind(std::string_view name, uint32_t variants,
                            const std::function<Mesh(Random&)>& make, Roles roles) {
  const Kind kind{name, static_cast<uint32_t>(scene_.meshes.size()), variants, roles};
  for (uint32_t i = 0; i < variants; ++i) scene_.meshes.push_back(make(random_));
  return kind;
}

Kind SceneBuilder::add_kind(std::string_view name, Mesh mesh, Roles roles) {
  return add_kind(name, 1, [&](Random& /*random*/) { return std::move(mesh); }, roles);
}

void SceneBuilder::place(const Kind& kind, const Transform& transform) {
  scene_.objects.push_back({.node = static_cast<uint32_t>(scene_.nodes.size()),
                            .mesh = kind.first_mesh + random_.below(kind.mesh_count)});
  add_node(kind.name, transform).roles = kind.roles;
}

void SceneBuilder::fill_vacancies(size_t wanted) {
  size_t left = vacancies_.size();
  for (const Vacancy& vacancy : vacancies_) {
    if (random_.below(left--) >= wanted) continue;
    place(*vacancy.kind, vacancy.transform);
    --wanted;
  }
}

void SceneBuilder::mark(std::string_view name, const Transform& transform, Marker marker) {
  add_node(name, transform).marker = marker;
}

NodeMotion& SceneBuilder::animate() {
  const Transform& local = scene_.nodes.back().local;
  NodeMotion& motion = scene_.motions.emplace_back();
  motion.node = scene_.nodes.size() - 1;
  motion.rest = {local.translation(), Eigen::Quaterniond(local.rotation())};
  return motion;
}

Node& SceneBuilder::add_node(std::string_view kind, const Transform& transform) {
  scene_.nodes.push_back(
      {.name = fmt::format("{}_{:04}", kind, placed_[kind]++), .local = transform});
  return scene_.nodes.back();
}

Scene SceneBuilder::finish(Track walk) && {
  scene_.walk.push_back(std::move(walk));
  return std::move(scene_);
}

}  // namespace cull::generators
