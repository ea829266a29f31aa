#pragma once

#include <cstdint>
#include <span>

#include "libcull/scene/scene.h"

namespace cull {

inline constexpr size_t kClusterVertices = 64;
inline constexpr size_t kClusterTriangles = 124;

/// Splits each mesh that has no clusters of its own into meshlets, reordering its triangles.
/// The scene must be valid. Poses made before this are out of date.
void split_into_clusters(Scene& scene);

/// Gives a mesh the user's own clusters, of any size. `cluster_of_triangle` numbers them from 0
/// without gaps; the triangles are reordered so that each cluster keeps its number.
void set_clusters(Mesh& mesh, std::span<const uint32_t> cluster_of_triangle);

/// The clusters of all objects together.
uint64_t count_clusters(const Scene& scene);

}  // namespace cull
