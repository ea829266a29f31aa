#include "raster/geometry.h"

namespace cull::raster {

Geometry::Geometry(std::span<const Point3> positions, std::span<const Indices> triangles,
                   std::span<const uint32_t> part_starts) {
  // One more than where each vertex last went; the open batch has it if that is past its start.
  std::vector<uint32_t> slot_after(positions.size(), 0);
  triangles_.reserve(triangles.size() + kMostLanes);
  for (size_t part = 0; part < part_starts.size(); ++part) {
    part_batches_.push_back(batches_.size());
    const size_t end = part + 1 < part_starts.size() ? part_starts[part + 1] : triangles.size();
    for (uint32_t next = part_starts[part]; next < end;) {
      Batch batch{static_cast<uint32_t>(source_vertices_.size()), next, 0, 0};
      for (; next < end && batch.triangle_count < kBatchTriangles &&
             batch.vertex_count + 3 <= kBatchVertices;
           ++next, ++batch.triangle_count) {
        PackedTriangle packed = 0;
        for (int corner = 0; corner < 3; ++corner) {
          const uint32_t vertex = triangles[next][corner];
          if (slot_after[vertex] <= batch.first_vertex) {
            source_vertices_.push_back(vertex);
            slot_after[vertex] = source_vertices_.size();
            ++batch.vertex_count;
          }
          packed |= (slot_after[vertex] - 1 - batch.first_vertex) << (8 * corner);
        }
        triangles_.push_back(packed);
      }
      batches_.push_back(batch);
    }
  }
  part_batches_.push_back(batches_.size());
  triangles_.resize(triangles_.size() + kMostLanes);
  source_vertices_.shrink_to_fit();
  set_positions(positions);
}

void Geometry::set_positions(std::span<const Point3> positions) {
  const size_t count = source_vertices_.size();
  coordinates_.resize(3 * count + kMostLanes);
  for (size_t slot = 0; slot < count; ++slot) {
    const Point3& position = positions[source_vertices_[slot]];
    for (size_t axis = 0; axis < 3; ++axis) coordinates_[axis * count + slot] = position[axis];
  }
}

}  // namespace cull::raster
