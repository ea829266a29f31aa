#include "libcull/methods/software/cut_pieces.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cull::software {
namespace {

constexpr size_t kPieceVertices = 64;
constexpr size_t kPieceTriangles = 48;
constexpr float kConeWeight = 0.5F;
constexpr double kLeastPairCosine = 0.9;  ///< A pair shares one plane, which lies behind any fold.
constexpr int kDoublingsInClass = 3;

/// Twice as long as the triangle's area.
template <class Corners>
Eigen::Vector3d normal_of(const std::vector<raster::Point3>& positions, const Corners& corners) {
  const auto at = [&](int corner) -> Eigen::Vector3d {
    return Eigen::Vector3f(positions[corners[corner]].data()).cast<double>();
  };
  return (at(1) - at(0)).cross(at(2) - at(0));
}

struct SizeClass {
  std::vector<raster::Indices> triangles;
  double largest = 0;
};

/// Sorts triangles by the area of the connected surface that each belongs to, so that a wall can
/// be drawn without its sills and railings.
std::map<int, SizeClass, std::greater<>> classes_of(const WeldedPart& part) {
  std::vector<uint32_t> parents(part.positions.size());
  std::ranges::iota(parents, 0);
  const auto root_of = [&](uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const raster::Indices& triangle : part.triangles) {
    for (const uint32_t vertex : triangle) parents[root_of(vertex)] = root_of(triangle[0]);
  }
  std::vector<double> areas(parents.size());
  for (const raster::Indices& triangle : part.triangles) {
    areas[root_of(triangle[0])] += normal_of(part.positions, triangle).norm() / 2;
  }
  const double largest = std::ranges::max(areas);
  std::map<int, SizeClass, std::greater<>> classes;
  for (const raster::Indices& triangle : part.triangles) {
    const double area = areas[root_of(triangle[0])];
    SizeClass& members =
        classes[area > 0 ? -std::ilogb(largest / area) / kDoublingsInClass : INT32_MIN];
    members.triangles.push_back(triangle);
    members.largest = std::max(members.largest, area);
  }
  return classes;
}

using Corners = std::array<uint8_t, 3>;

/// Pairs each triangle with one that lies nearly in its plane, across its longest such edge.
std::vector<PackedPair> paired(const std::vector<raster::Point3>& positions,
                               std::vector<Corners> triangles) {
  std::vector<PackedPair> pairs;
  while (!triangles.empty()) {
    const Corners own = triangles.back();
    triangles.pop_back();
    const Eigen::Vector3d normal = normal_of(positions, own).normalized();
    PackedPair pair = pack_pair(own[0], own[1], own[2], own[2]);
    auto partner = triangles.end();
    float longest = 0;
    for (auto other = triangles.begin(); other != triangles.end(); ++other) {
      for (int edge = 0; edge < 9; ++edge) {
        const int i = edge / 3;
        const int j = edge % 3;
        const uint8_t from = own[i];
        const uint8_t to = own[(i + 2) % 3];
        if ((*other)[j] != from || (*other)[(j + 1) % 3] != to) continue;
        const float length =
            (Eigen::Vector3f(positions[from].data()) - Eigen::Vector3f(positions[to].data()))
                .norm();
        if (length <= longest ||
            normal.dot(normal_of(positions, *other).normalized()) < kLeastPairCosine)
          continue;
        longest = length;
        partner = other;
        pair = pack_pair(from, own[(i + 1) % 3], to, (*other)[(j + 2) % 3]);
      }
    }
    if (partner != triangles.end()) triangles.erase(partner);
    pairs.push_back(pair);
  }
  return pairs;
}

CutPiece piece_of(const WeldedPart& part, std::span<const uint32_t> vertices,
                  std::span<const uint8_t> corners) {
  CutPiece piece{.triangle_count = static_cast<uint32_t>(corners.size() / 3)};
  for (const uint32_t vertex : vertices) {
    piece.positions.push_back(part.positions[vertex]);
    piece.box.extend(Eigen::Vector3f(part.positions[vertex].data()));
  }
  std::vector<Corners> triangles(piece.triangle_count);
  std::ranges::copy(corners, triangles.front().data());
  piece.pairs = paired(piece.positions, std::move(triangles));
  const meshopt_Bounds bounds = meshopt_computeMeshletBounds(
      vertices.data(), corners.data(), piece.triangle_count, part.positions.front().data(),
      part.positions.size(), sizeof(raster::Point3));
  piece.cone_axis = Eigen::Vector3f(bounds.cone_axis);
  piece.cone_sine = bounds.cone_cutoff;
  return piece;
}

}  // namespace

std::vector<CutPiece> cut_pieces(const WeldedPart& part) {
  std::vector<CutPiece> pieces;
  for (const auto& [rank, members] : classes_of(part)) {
    const size_t indices = 3 * members.triangles.size();
    const size_t most = meshopt_buildMeshletsBound(indices, kPieceVertices, kPieceTriangles);
    std::vector<meshopt_Meshlet> meshlets(most);
    std::vector<uint32_t> vertices(most * kPieceVertices);
    std::vector<uint8_t> corners(most * kPieceTriangles * 3);
    meshlets.resize(meshopt_buildMeshlets(
        meshlets.data(), vertices.data(), corners.data(), members.triangles.front().data(), indices,
        part.positions.front().data(), part.positions.size(), sizeof(raster::Point3),
        kPieceVertices, kPieceTriangles, kConeWeight));
    for (const meshopt_Meshlet& meshlet : meshlets) {
      pieces.push_back(
          piece_of(part, {&vertices[meshlet.vertex_offset], meshlet.vertex_count},
                   {&corners[meshlet.triangle_offset], size_t{3} * meshlet.triangle_count}));
      pieces.back().surface = static_cast<float>(members.largest);
    }
  }
  return pieces;
}

}  // namespace cull::software
