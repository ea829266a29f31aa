#include "datasets/generators/facade.h"

#include <Eigen/Geometry>

namespace cull::generators {
namespace {

/// One storey of one bay. Its coordinates run right from the middle, up from the floor, and out.
class Bay {
 public:
  Bay(Mesh& mesh, const Quad& wall, const Window& window)
      : mesh_(mesh),
        wall_(wall),
        window_(window),
        origin_((mesh.positions[wall[0]] + mesh.positions[wall[1]]) / 2),
        right_((mesh.positions[wall[1]] - mesh.positions[wall[0]]).normalized()),
        out_(right_.cross(Point::UnitY())),
        half_width_(window.width / 2),
        head_(mesh.positions[wall[3]].y() - origin_.y() - window.wall_above) {}

  void add_window() {
    const Quad opening = add_opening(0);
    const Quad pane = add_opening(-window_.recess);
    join(wall_, opening);
    join(opening, pane);
    add_quad(mesh_, pane);

    const float sill = window_.sill_height;
    const float trim = half_width_ + 0.12F;
    if (window_.has_sill) {
      add_box(mesh_, at(-trim, sill - 0.1F, -0.02F), at(trim, sill + 0.02F, 0.12F));
    }
    if (window_.has_hood) {
      add_extrusion(
          mesh_, {at(-trim, head_ + 0.05F, 0), at(trim, head_ + 0.05F, 0), at(0, head_ + 0.35F, 0)},
          0.15F * out_);
    }
    if (window_.has_mullion) {
      add_box(mesh_, at(-0.04F, sill, -window_.recess), at(0.04F, head_, 0.07F - window_.recess));
    }
  }

  void add_balcony() {
    constexpr float kSide = 1.15F;
    constexpr float kReach = 0.9F;
    constexpr float kRail = 1.1F;
    add_box(mesh_, at(-kSide - 0.05F, 0, 0), at(kSide + 0.05F, 0.15F, kReach + 0.05F));
    for (const float x : {-kSide, kSide}) {
      add_rod(mesh_, at(x, kRail, 0), at(x, kRail, kReach), 0.04F, 3);
    }
    add_rod(mesh_, at(-kSide, kRail, kReach), at(kSide, kRail, kReach), 0.04F, 3);
    for (const float x : {-kSide, -kSide / 2, 0.0F, kSide / 2, kSide}) {
      add_rod(mesh_, at(x, 0.1F, kReach), at(x, kRail, kReach), 0.03F, 3);
    }
  }

  void add_awning() {
    const float x = -half_width_;
    add_extrusion(mesh_,
                  {at(x, head_ + 0.4F, 0), at(x, head_ + 0.1F, 0), at(x, head_ - 0.3F, 1.2F)},
                  window_.width * right_);
  }

 private:
  [[nodiscard]] Point at(float x, float y, float z) const {
    return origin_ + x * right_ + Point(0, y, 0) + z * out_;
  }

  Quad add_opening(float z) {
    const float sill = window_.sill_height;
    const uint32_t first =
        add_vertices(mesh_, {at(-half_width_, sill, z), at(half_width_, sill, z),
                             at(half_width_, head_, z), at(-half_width_, head_, z)});
    return {first, first + 1, first + 2, first + 3};
  }

  void join(const Quad& outer, const Quad& inner) {
    for (size_t i = 0; i < 4; ++i) {
      const size_t next = (i + 1) % 4;
      add_quad(mesh_, {outer[i], outer[next], inner[next], inner[i]});
    }
  }

  Mesh& mesh_;
  Quad wall_;
  Window window_;
  Point origin_;
  Point right_;
  Point out_;
  float half_width_;
  float head_;
};

}  // namespace

void add_storeys(Mesh& mesh, const Storeys& storeys) {
  const Ring corners = rectangle(Point::Zero(), storeys.width(), storeys.depth());
  Ring plan;
  std::vector<size_t> wall_of_edge;
  for (size_t wall = 0; wall < 4; ++wall) {
    const int bays = wall % 2 == 0 ? storeys.bays_wide : storeys.bays_deep;
    const int edges = storeys.glazed[wall] ? bays : 1;
    const Point step = (corners[(wall + 1) % 4] - corners[wall]) / static_cast<float>(edges);
    for (int edge = 0; edge < edges; ++edge) {
      plan.emplace_back(corners[wall] + static_cast<float>(edge) * step);
      wall_of_edge.push_back(wall);
    }
  }

  std::vector<Ring> floors(storeys.count + 1, plan);
  for (int floor = 0; floor <= storeys.count; ++floor) {
    for (Point& point : floors[floor]) {
      point.y() = storeys.base_height + storeys.storey_height * floor;
    }
  }

  add_loft(mesh, floors, [&](const Quad& quad, size_t /*level*/, size_t edge) {
    const size_t wall = wall_of_edge[edge];
    if (!storeys.glazed[wall]) {
      add_quad(mesh, quad);
      return;
    }
    Bay bay(mesh, quad, storeys.window);
    bay.add_window();
    if (wall != 0) return;
    if (storeys.has_awnings) bay.add_awning();
    if (storeys.balcony_every > 0 && (edge + 1) % storeys.balcony_every == 0) bay.add_balcony();
  });
}

}  // namespace cull::generators
