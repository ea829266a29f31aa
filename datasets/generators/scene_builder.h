#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "datasets/generators/random.h"
#include "libcull/scene/scene.h"

namespace cull::generators {

/// A run of meshes that stand in for each other, such as the benches.
struct Kind {
  std::string_view name;
  uint32_t first_mesh = 0;
  uint32_t mesh_count = 0;
  Roles roles;
};

/// Turns about +Y and then moves. Whole quarter turns are exact, so that neighbours meet.
Transform placement(const Eigen::Vector3d& position, double quarter_turns = 0);

/// Collects a scene of one object a node, named by kind and number: `lamp_0412`.
class SceneBuilder {
 public:
  explicit SceneBuilder(Random& random) : random_(random) {}

  /// `name` must outlive the builder. Kinds that share one are numbered together.
  Kind add_kind(std::string_view name, uint32_t variants, const std::function<Mesh(Random&)>& make,
                Roles roles = {});
  Kind add_kind(std::string_view name, Mesh mesh, Roles roles = {});

  /// Adds an object that draws one of the kind's meshes, chosen at random.
  void place(const Kind& kind, const Transform& transform);

  [[nodiscard]] size_t object_count() const { return scene_.objects.size(); }
  [[nodiscard]] Scene finish(Track walk) &&;

 private:
  Random& random_;
  Scene scene_;
  std::map<std::string_view, uint32_t> placed_;
};

}  // namespace cull::generators
