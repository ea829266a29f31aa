#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <vector>

#include "raster/alpha_mask.h"

namespace cull {

enum class Opacity : uint8_t {
  opaque,
  masked,   ///< Opaque, with holes cut by an alpha mask.
  blended,  ///< Blended or transmissive: can be seen, hides nothing.
};

/// What a material does to visibility.
struct Material {
  Opacity opacity = Opacity::opaque;
  bool double_sided = false;
  bool has_holes = false;  ///< Whether `mask` applies. Always so if masked; glass can have it too.
  raster::AlphaMask mask;
};

/// Vertex indices, counter-clockwise seen from the front.
using Triangle = std::array<uint32_t, 3>;

/// One joint's pull on a vertex. `joint` indexes the skin of the node that draws the mesh.
struct Influence {
  uint32_t joint = 0;
  float weight = 0;
};

/// The triangles of one draw, with one material: a glTF primitive.
struct Mesh {
  std::vector<Eigen::Vector3f> positions;
  std::vector<Triangle> triangles;
  Material material;

  /// One a vertex if the material has holes, else empty: u and v (texture transform applied)
  /// and vertex alpha.
  std::vector<Eigen::Vector3f> mask_coordinates;

  /// Position offsets, one a vertex for each target.
  std::vector<std::vector<Eigen::Vector3f>> morph_targets;

  /// The same number for each vertex, vertex after vertex; empty without a skin.
  std::vector<Influence> influences;

  /// The first triangle of each cluster, ascending from 0. A mesh culled whole is one cluster.
  std::vector<uint32_t> cluster_starts{0};
  bool stays_whole = false;  ///< Its one cluster is the user's choice, and is not to be split.

  [[nodiscard]] uint32_t cluster_end(size_t cluster) const {
    return cluster + 1 < cluster_starts.size() ? cluster_starts[cluster + 1]
                                               : static_cast<uint32_t>(triangles.size());
  }
};

}  // namespace cull
