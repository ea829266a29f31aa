#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "libcull/scene/mesh.h"

namespace cull {

/// A box as its low corner and then its high corner negated, each with z repeated to fill four
/// lanes. All of a box's sides are then lower bounds.
using BoxSides = Eigen::Array<float, 8, 1>;

/// Boxes around ever smaller parts of a mesh. Box i is cut into 2i + 1 and 2i + 2, if there are so
/// many. The first is around the whole, and with `depth` 0 it is the only one.
std::vector<BoxSides> box_tree(std::span<const Eigen::Vector3f> vertices,
                               std::span<const Triangle> triangles, int depth);

}  // namespace cull
