#include "tools/bench/large_scenes.h"

#include <span>
#include <utility>

#include "datasets/generators/city.h"

namespace cull::bench {
namespace {

uint32_t add_vertex_amid(Mesh& mesh, std::initializer_list<uint32_t> vertices) {
  for (std::vector<Eigen::Vector3f>* values : {&mesh.positions, &mesh.mask_coordinates}) {
    if (values->empty()) continue;
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    for (const uint32_t vertex : vertices) sum += (*values)[vertex];
    values->emplace_back(sum / static_cast<float>(vertices.size()));
  }
  return mesh.positions.size() - 1;
}

/// Into four at the edges' midpoints, and the outer three into three each: no edge gets a crack.
void split_in_ten(Mesh& mesh, const Triangle& triangle) {
  const auto [a, b, c] = triangle;
  const uint32_t ab = add_vertex_amid(mesh, {a, b});
  const uint32_t bc = add_vertex_amid(mesh, {b, c});
  const uint32_t ca = add_vertex_amid(mesh, {c, a});
  mesh.triangles.push_back({ab, bc, ca});
  for (const auto& [p, q, r] : {Triangle{a, ab, ca}, Triangle{b, bc, ab}, Triangle{c, ca, bc}}) {
    const uint32_t centre = add_vertex_amid(mesh, {p, q, r});
    mesh.triangles.insert(mesh.triangles.end(), {{p, q, centre}, {q, r, centre}, {r, p, centre}});
  }
}

}  // namespace

Scene with_tenfold_triangles(Scene scene) {
  for (Mesh& mesh : scene.meshes) {
    for (const Triangle& triangle : std::exchange(mesh.triangles, {})) split_in_ten(mesh, triangle);
  }
  return scene;
}

Scene city_of_bytes(uint64_t bytes) {
  constexpr uint64_t kLeastBytesAnObject = 8'000;
  Scene scene = generate_city({.objects = static_cast<uint32_t>(bytes / kLeastBytesAnObject)});
  uint64_t copied = 0;
  for (Object& object : scene.objects) {
    if (copied >= bytes) break;
    Mesh mesh = scene.meshes[object.mesh];
    copied += std::span(mesh.positions).size_bytes() + std::span(mesh.triangles).size_bytes();
    object.mesh = scene.meshes.size();
    scene.meshes.push_back(std::move(mesh));
  }
  return scene;
}

}  // namespace cull::bench
