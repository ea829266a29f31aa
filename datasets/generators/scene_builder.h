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
  /// Notes a place where an object may go, if the count leaves room for it. `kind` must last.
  void offer(const Kind& kind, const Transform& transform) {
    vacancies_.push_back({&kind, transform});
  }
  /// Fills exactly `wanted` of the places offered, each as likely as any other.
  void fill_vacancies(size_t wanted);

  /// Adds a cell or a portal: the cube from -1 to 1 under the transform.
  void mark(std::string_view name, const Transform& transform, Marker marker);
  /// Animates the node that was added last.
  NodeMotion& animate();

  [[nodiscard]] size_t object_count() const { return scene_.objects.size(); }
  [[nodiscard]] Scene finish(Track walk) &&;

 private:
  struct Vacancy {
    const Kind* kind;
    Transform transform;
  };

  Node& add_node(std::string_view kind, const Transform& transform);

  Random& random_;
  Scene scene_;
  std::map<std::string_view, uint32_t> placed_;
  std::vector<Vacancy> vacancies_;
};

}  // namespace cull::generators
