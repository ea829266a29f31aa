#include "raster/assembler.h"

namespace cull::raster {

void Assembler::clear() {
  count_ = 0;
  masked_surfaces_.clear();
}

void Assembler::add(const Draw& draw, const Geometry::Batch& batch,
                    const kernels::SampleGrid& grid) {
  const Geometry& geometry = *draw.geometry;
  const float* const positions[3] = {geometry.coordinates(batch, 0), geometry.coordinates(batch, 1),
                                     geometry.coordinates(batch, 2)};
  stages_->transform(draw.transform, positions, batch.vertex_count, vertices_);
  const Outside outside = stages_->project(grid, draw.bias, batch.vertex_count, vertices_);
  if (outside.all != 0) return;

  const SetupJob job{.grid = &grid,
                     .bias = draw.bias,
                     .keep = draw.keep,
                     .id = draw.id,
                     .triangles = geometry.triangles(batch),
                     .triangle_count = batch.triangle_count,
                     .cutting_planes = outside.any & kernels::kCuttingPlanes};
  const auto attach_mask = [&](Primitive& primitive, PackedTriangle triangle) {
    std::array<Point3, 3> coordinates;
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t vertex = geometry.source_vertex(batch, corner_of(triangle, corner));
      coordinates[corner] = draw.mask_coordinates[vertex];
    }
    primitive.masked =
        &masked_surfaces_.emplace_back(*draw.mask, clip_space(triangle), coordinates, grid);
  };

  SetupOutput output;
  const std::span<Primitive> whole = set_up(job, vertices_, output);
  if (draw.mask != nullptr) {
    for (Primitive& primitive : whole) attach_mask(primitive, job.triangles[primitive.source]);
  }
  for (int i = 0; i < output.clip_count; ++i) {
    const PackedTriangle triangle = job.triangles[output.to_clip[i]];
    const std::span<Primitive> pieces = set_up_clipped(job, clip_space(triangle));
    if (draw.mask == nullptr) continue;
    for (Primitive& piece : pieces) attach_mask(piece, triangle);
  }
}

std::span<Primitive> Assembler::set_up(const SetupJob& job, const Vertices& vertices,
                                       SetupOutput& output) {
  if (primitives_.size() < count_ + kBatchTriangles) {
    primitives_.resize(2 * count_ + kBatchTriangles);
  }
  output.primitives = primitives_.data() + count_;
  stages_->set_up(job, vertices, output);
  count_ += output.primitive_count;
  return {output.primitives, static_cast<size_t>(output.primitive_count)};
}

std::span<Primitive> Assembler::set_up_clipped(SetupJob job, const ClipTriangle& triangle) {
  static constexpr auto kFan = [] {
    std::array<PackedTriangle, ClipPolygon::kMostCorners + kMostLanes> fan{};
    for (uint32_t i = 0; i < fan.size(); ++i) fan[i] = (i + 1) << 8 | (i + 2) << 16;
    return fan;
  }();
  const ClipPolygon polygon = clip_triangle(triangle, *job.grid);
  if (polygon.count < 3) return {};
  for (int corner = 0; corner < polygon.count; ++corner) {
    for (int axis = 0; axis < 4; ++axis) {
      clipped_vertices_.clip[axis][corner] = static_cast<float>(polygon.corners[corner][axis]);
    }
  }
  stages_->project(*job.grid, job.bias, polygon.count, clipped_vertices_);
  job.triangles = kFan.data();
  job.triangle_count = polygon.count - 2;
  job.cutting_planes = 0;
  SetupOutput output;
  return set_up(job, clipped_vertices_, output);
}

ClipTriangle Assembler::clip_space(PackedTriangle triangle) const {
  ClipTriangle corners;
  for (int corner = 0; corner < 3; ++corner) {
    for (int axis = 0; axis < 4; ++axis) {
      corners[corner][axis] = vertices_.clip[axis][corner_of(triangle, corner)];
    }
  }
  return corners;
}

}  // namespace cull::raster
