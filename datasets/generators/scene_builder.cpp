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
  return add_kind(
      name, 1, [&](Random& /*random*/) { return std::move(mesh); }, roles);
}

void SceneBuilder::place(const Kind& kind, const Transform& transform) {
  scene_.objects.push_back({.node = static_cast<uint32_t>(scene_.nodes.size()),
                            .mesh = kind.first_mesh + random_.below(kind.mesh_count)});
  scene_.nodes.push_back({.name = fmt::format("{}_{:04}", kind.name, placed_[kind.name]++),
                          .local = transform,
                          .roles = kind.roles});
}

Scene SceneBuilder::finish(Track walk) && {
  scene_.walk.push_back(std::move(walk));
  return std::move(scene_);
}

}  // namespace cull::generators
