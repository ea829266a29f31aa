#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/aligned_vector.h"
#include "raster/batch.h"

namespace cull::raster {

using Point3 = std::array<float, 3>;
using Indices = std::array<uint32_t, 3>;

/// An indexed mesh cut into batches, each small enough to transform and set up in the L1 cache.
class Geometry {
 public:
  struct Batch {
    uint32_t first_vertex;
    uint32_t first_triangle;
    uint16_t vertex_count;
    uint16_t triangle_count;
  };

  Geometry() = default;
  /// `part_starts` holds the first triangle of each part that can be drawn alone, from 0 up.
  Geometry(std::span<const Point3> positions, std::span<const Indices> triangles,
           std::span<const uint32_t> part_starts);

  /// Moves the vertices; their number stays.
  void set_positions(std::span<const Point3> positions);

  [[nodiscard]] std::span<const Batch> batches(uint32_t part) const {
    return {batches_.data() + part_batches_[part], batches_.data() + part_batches_[part + 1]};
  }
  [[nodiscard]] const float* coordinates(const Batch& batch, int axis) const {
    return coordinates_.data() + axis * source_vertices_.size() + batch.first_vertex;
  }
  [[nodiscard]] const PackedTriangle* triangles(const Batch& batch) const {
    return triangles_.data() + batch.first_triangle;
  }
  /// The index in the original mesh of a batch's vertex.
  [[nodiscard]] uint32_t source_vertex(const Batch& batch, int vertex) const {
    return source_vertices_[batch.first_vertex + vertex];
  }

 private:
  std::vector<Batch> batches_;
  std::vector<uint32_t> part_batches_;
  std::vector<PackedTriangle> triangles_;
  std::vector<uint32_t> source_vertices_;
  std::vector<float> coordinates_;  ///< Every x, then every y, then every z.
};

}  // namespace cull::raster
