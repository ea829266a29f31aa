#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "datasets/generators/city.h"
#include "datasets/generators/solids.h"
#include "datasets/generators/terrain.h"
#include "datasets/generators/valley.h"

namespace cull::generators {
namespace {

using DirectedEdge = std::pair<uint32_t, uint32_t>;

/// The edges that no triangle runs along in the other direction.
std::vector<DirectedEdge> open_edges(const Mesh& mesh) {
  std::vector<DirectedEdge> edges;
  std::vector<DirectedEdge> reversed;
  for (const Triangle& triangle : mesh.triangles) {
    for (size_t i = 0; i < 3; ++i) {
      edges.emplace_back(triangle[i], triangle[(i + 1) % 3]);
      reversed.emplace_back(triangle[(i + 1) % 3], triangle[i]);
    }
  }
  std::ranges::sort(edges);
  std::ranges::sort(reversed);
  std::vector<DirectedEdge> open;
  std::ranges::set_difference(edges, reversed, std::back_inserter(open));
  return open;
}

Eigen::Vector3d area_vector(const Mesh& mesh, const Triangle& triangle) {
  const auto corner = [&](size_t i) { return mesh.positions[triangle[i]].cast<double>(); };
  return (corner(1) - corner(0)).cross(corner(2) - corner(0)) / 2;
}

/// The least signed volume of the mesh's connected parts; negative if one is inside out.
double least_part_volume(const Mesh& mesh) {
  std::vector<uint32_t> parents(mesh.positions.size());
  std::ranges::iota(parents, 0);
  const auto root = [&](uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle) parents[root(vertex)] = root(triangle[0]);
  }
  std::map<uint32_t, double> volumes;
  for (const Triangle& triangle : mesh.triangles) {
    volumes[root(triangle[0])] +=
        area_vector(mesh, triangle).dot(mesh.positions[triangle[0]].cast<double>()) / 3;
  }
  return std::ranges::min_element(volumes, {}, [](const auto& part) { return part.second; })
      ->second;
}

void expect_outward_solids(const Scene& scene) {
  std::set<uint32_t> checked;
  for (const Object& object : scene.objects) {
    const std::string& name = scene.nodes[object.node].name;
    if (name.starts_with("terrain") || !checked.insert(object.mesh).second) continue;
    const Mesh& mesh = scene.meshes[object.mesh];
    EXPECT_EQ(open_edges(mesh).size(), 0) << name;
    EXPECT_GT(least_part_volume(mesh), 0) << name;
    for (const Triangle& triangle : mesh.triangles) {
      ASSERT_GT(area_vector(mesh, triangle).norm(), 1e-6) << name;
    }
  }
}

TEST(GeneratedSolids, HaveTheirAnalyticVolumes) {
  Mesh box;
  add_box(box, {1, 5, 0}, {3, 2, -4});
  EXPECT_NEAR(least_part_volume(box), 24, 1e-5);

  for (const float direction : {-1.0F, 1.0F}) {
    Mesh wedge;
    add_extrusion(wedge, {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, {1, 0, 5 * direction});
    EXPECT_NEAR(least_part_volume(wedge), 15, 1e-5);

    Mesh octahedron;
    add_lathe(octahedron, {1, 2, 3}, {{0, -1}, {1, 0}, {0, 1}}, 4, {0.6F * direction, 0, 0.8F});
    EXPECT_NEAR(least_part_volume(octahedron), 4.0 / 3, 1e-5);
  }
}

TEST(GeneratedSolids, AreClosedAndFaceOutwards) {
  for (const uint32_t seed : {1, 2}) {
    expect_outward_solids(generate_city({.seed = seed}));
    expect_outward_solids(generate_valley({.seed = seed, .props = 2000}));
  }
}

TEST(GeneratedTerrain, FacesUpAndLiesWherePropsStand) {
  Random random(1);
  const Terrain terrain(random);
  const Mesh tile = terrain.make_tile(3, 12);
  for (const Triangle& triangle : tile.triangles) {
    ASSERT_GT(area_vector(tile, triangle).y(), 0);
    const auto corner = [&](size_t i) { return tile.positions[triangle[i]].cast<double>(); };
    const Eigen::Vector3d inside = 0.5 * corner(0) + 0.3 * corner(1) + 0.2 * corner(2);
    ASSERT_NEAR(terrain.ground(inside.x(), inside.z()).y(), inside.y(), 1e-9);
  }
}

TEST(GeneratedTerrain, IsOpenOnlyAtItsRim) {
  const Scene valley = generate_valley({.props = 0});
  using Place = std::array<double, 3>;
  std::set<std::pair<Place, Place>> open;
  for (const Object& object : valley.objects) {
    const Mesh& mesh = valley.meshes[object.mesh];
    const auto place = [&](uint32_t vertex) {
      const Eigen::Vector3d point =
          valley.nodes[object.node].local * mesh.positions[vertex].cast<double>();
      return Place{point.x(), point.y(), point.z()};
    };
    for (const auto& [from, to] : open_edges(mesh)) {
      if (open.erase({place(to), place(from)}) == 0) open.emplace(place(from), place(to));
    }
  }
  EXPECT_EQ(open.size(), 4 * Terrain::kTilesPerSide * Terrain::kCellsPerTile);
}

}  // namespace
}  // namespace cull::generators
