#include "libcull/methods/portals/marked_shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "libcull/scene/hierarchy.h"

namespace cull::portals {
namespace {

/// A marker's shape in the world.
struct Figure {
  Eigen::Matrix3d linear;
  Polygon points;
  std::vector<Plane> faces;  ///< Of its triangles, the largest first. Their fronts are the inside.
};

void add_corners(Figure& figure, const Transform& transform, const Eigen::AlignedBox3f& box) {
  const RightBox local = RightBox::of(box.cast<double>());
  for (int index = 0; index < 8; ++index)
    figure.points.emplace_back(transform * local.corner(index));
}

void add_mesh(Figure& figure, const Transform& transform, const Mesh& mesh) {
  const double winding = transform.linear().determinant() < 0 ? -1 : 1;
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle)
      figure.points.emplace_back(transform * mesh.positions[vertex].cast<double>());
    const auto corner = figure.points.end() - 3;
    const Eigen::Vector3d normal = winding * (corner[1] - corner[0]).cross(corner[2] - corner[0]);
    if (normal.norm() > 0) figure.faces.push_back(plane_through(corner[0], normal));
  }
}

/// By node and instance.
std::map<std::pair<uint32_t, uint32_t>, Figure> marked_figures(const Pose& pose) {
  const Scene& scene = pose.scene();
  std::map<std::pair<uint32_t, uint32_t>, Figure> figures;
  for (const Object& shape : scene.marker_shapes) {
    const std::vector<Placement>& instances = scene.nodes[shape.node].instances;
    Transform transform = pose.node_transform(shape.node);
    if (!instances.empty()) transform = transform * instances[shape.instance].transform();
    Figure& figure = figures[{shape.node, shape.instance}];
    figure.linear = transform.linear();
    add_mesh(figure, transform, scene.meshes[shape.mesh]);
  }
  for (auto& [key, figure] : figures) {
    std::ranges::stable_sort(figure.faces, {},
                             [](const Plane& face) { return -face.head<3>().norm(); });
    for (Plane& face : figure.faces) face /= face.head<3>().norm();
  }

  // The marked node without a mesh that each node lies below.
  std::vector<std::optional<uint32_t>> groups(scene.nodes.size());
  for (const uint32_t node : parents_first(scene)) {
    if (const std::optional<uint32_t> parent = scene.nodes[node].parent)
      groups[node] = groups[*parent];
    if (!scene.nodes[node].marker.is_set() || figures.contains({node, 0})) continue;
    groups[node] = node;
    figures[{node, 0}].linear = pose.node_transform(node).linear();
  }
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    const std::optional<uint32_t> group = groups[scene.objects[object].node];
    if (group) add_corners(figures[{*group, 0}], pose.transform(object), pose.shape(object).bounds);
  }
  const Eigen::AlignedBox3f cube(-Eigen::Vector3f::Ones(), Eigen::Vector3f::Ones());
  for (auto& [key, figure] : figures) {
    if (figure.points.empty()) add_corners(figure, pose.node_transform(key.first), cube);
  }
  return figures;
}

Cell cell_around(uint32_t node, const Figure& figure) {
  constexpr size_t kMostFaces = 1024;
  Cell cell{node, RightBox::around(figure.points, figure.linear)};
  const double rounding = 1e-4 * cell.box.half_sizes.norm();
  double least_width = 2 * cell.box.half_sizes.minCoeff();
  for (int side = 0; side < 6; ++side) {
    const Eigen::Vector3d inward = (side < 3 ? 1 : -1) * cell.box.axes.col(side % 3);
    cell.planes.push_back(plane_through(cell.box.centre - cell.box.reach(inward) * inward, inward));
  }
  cell.is_convex = figure.faces.size() <= kMostFaces;
  for (const Plane& face :
       std::span(figure.faces).first(std::min(figure.faces.size(), kMostFaces))) {
    Eigen::AlignedBox1d heights;
    for (const Eigen::Vector3d& point : figure.points)
      heights.extend(Eigen::Vector<double, 1>(height_above(face, point)));
    const double below = -heights.min()[0];
    const double above = heights.max()[0];
    const Plane plane = above > below ? face : Plane(-face);
    if (std::min(above, below) > rounding) {
      cell.is_convex = false;
    } else if (std::ranges::none_of(cell.planes, [&](const Plane& known) {
                 return known.head<3>().dot(plane.head<3>()) > 1 - 1e-8;
               })) {
      cell.planes.push_back(plane);
      least_width = std::min(least_width, above + below);
    }
  }
  cell.margin = least_width > rounding ? least_width / 10 : 0;
  return cell;
}

Portal portal_around(uint32_t node, const Figure& figure) {
  const RightBox box = RightBox::around(figure.points, figure.linear);
  int thinnest = 2;
  for (const int axis : {0, 1}) {
    if (box.half_sizes[axis] < 0.999 * box.half_sizes[thinnest]) thinnest = axis;
  }
  Eigen::Matrix3d frame;
  frame.col(2) = figure.faces.empty() ? Eigen::Vector3d(box.axes.col(thinnest))
                                      : Eigen::Vector3d(figure.faces.front().head<3>());
  frame.col(0) = frame.col(2).unitOrthogonal();
  frame.col(1) = frame.col(2).cross(frame.col(0));
  const RightBox slab = RightBox::around(figure.points, frame);
  const Eigen::Matrix<double, 3, 2> across = frame.leftCols<2>();
  const double size = slab.half_sizes.norm();

  Portal portal{node, {}, plane_through(slab.centre, frame.col(2))};
  if (size == 0) return portal;
  Outline flat;
  for (const Eigen::Vector3d& point : figure.points)
    flat.emplace_back(across.transpose() * (point - slab.centre) / size);
  for (const Eigen::Vector2d& point : outline_around(flat))
    portal.polygon.emplace_back(slab.centre + across * point * size);
  return portal;
}

}  // namespace

bool Cell::touches(const RightBox& other, double slack) const {
  return std::ranges::all_of(planes, [&](const Plane& plane) {
    return height_above(plane, other.centre) + other.reach(plane.head<3>()) >= -slack;
  });
}

bool Cell::holds(const RightBox& other) const {
  return std::ranges::all_of(planes, [&](const Plane& plane) {
    return height_above(plane, other.centre) - other.reach(plane.head<3>()) > tolerance();
  });
}

Eigen::AlignedBox3d Cell::bounds(double slack) const {
  return RightBox{box.centre, box.axes, box.half_sizes.array() + slack}.bounds();
}

std::vector<Polygon> Cell::faces() const {
  std::vector<Polygon> polygons;
  for (const Plane& plane : planes) {
    const Eigen::Vector3d normal = plane.head<3>();
    const Eigen::Vector3d middle = box.centre - height_above(plane, box.centre) * normal;
    const Eigen::Vector3d u = 2 * box.half_sizes.norm() * normal.unitOrthogonal();
    const Eigen::Vector3d v = normal.cross(u);
    Polygon face{middle + u, middle + v, middle - u, middle - v};
    for (const Plane& other : planes) {
      if (&other != &plane) face = clipped(face, other);
    }
    polygons.push_back(std::move(face));
  }
  return polygons;
}

MarkedShapes marked_shapes(const Pose& pose) {
  const Scene& scene = pose.scene();
  MarkedShapes shapes;
  for (const auto& [key, figure] : marked_figures(pose)) {
    const uint32_t node = key.first;
    if (scene.nodes[node].marker.portal) {
      shapes.portals.push_back(portal_around(node, figure));
      if (!shapes.portals.back().polygon.empty()) continue;
      shapes.portals.pop_back();
      shapes.warnings.push_back(
          fmt::format("portal {} has no area, and is ignored", label_of(scene, node)));
    } else if (Cell cell = cell_around(node, figure); cell.margin > 0) {
      shapes.cells.push_back(std::move(cell));
    } else {
      shapes.warnings.push_back(
          fmt::format("cell {} has no volume, and is ignored", label_of(scene, node)));
    }
  }
  return shapes;
}

std::string label_of(const Scene& scene, uint32_t node) {
  const std::string& name = scene.nodes[node].name;
  return name.empty() ? scene.describe_node(node) : fmt::format("\"{}\"", name);
}

}  // namespace cull::portals
