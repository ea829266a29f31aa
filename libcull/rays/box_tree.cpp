#include "libcull/rays/box_tree.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <bit>

namespace cull {
namespace {

void fill_box_tree(std::span<Eigen::AlignedBox3f> parts, size_t node, std::vector<BoxSides>& tree) {
  Eigen::AlignedBox3f box;
  for (const Eigen::AlignedBox3f& part : parts) box.extend(part);
  tree[node] << box.min(), box.min().z(), -box.max(), -box.max().z();
  if (2 * node + 1 >= tree.size()) return;
  int axis = 0;
  box.sizes().maxCoeff(&axis);
  const size_t half = parts.size() / 2;
  std::nth_element(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(half), parts.end(),
                   [axis](const Eigen::AlignedBox3f& a, const Eigen::AlignedBox3f& b) {
                     return a.min()[axis] + a.max()[axis] < b.min()[axis] + b.max()[axis];
                   });
  fill_box_tree(parts.first(half), 2 * node + 1, tree);
  fill_box_tree(parts.subspan(half), 2 * node + 2, tree);
}

}  // namespace

std::vector<BoxSides> box_tree(std::span<const Eigen::Vector3f> vertices,
                               std::span<const Triangle> triangles, int depth) {
  std::vector<Eigen::AlignedBox3f> parts(triangles.size());
  for (size_t i = 0; i < parts.size(); ++i) {
    for (const uint32_t vertex : triangles[i]) parts[i].extend(vertices[vertex]);
  }
  const size_t leaves = std::bit_floor(std::clamp<size_t>(parts.size(), 1, size_t{1} << depth));
  std::vector<BoxSides> tree(2 * leaves - 1);
  fill_box_tree(parts, 0, tree);
  return tree;
}

}  // namespace cull
