#include "libcull/methods/queries/stand_ins.h"

#include <meshoptimizer.h>

#include "libcull/methods/welded_part.h"

namespace cull::queries {
namespace {

raster::Geometry simplified(const WeldedPart& part, double share) {
  constexpr float kMostError = 0.1F;  // Of the mesh's size; without a limit it could vanish.
  constexpr uint32_t kOnePart[] = {0};
  std::vector<raster::Indices> kept(part.triangles.size());
  const auto wanted = static_cast<size_t>(share * static_cast<double>(kept.size()));
  const size_t indices =
      meshopt_simplify(kept.front().data(), part.triangles.front().data(), 3 * kept.size(),
                       part.positions.front().data(), part.positions.size(), sizeof(raster::Point3),
                       3 * wanted, kMostError, 0, nullptr);
  kept.resize(indices / 3);
  return {part.positions, kept.empty() ? part.triangles : kept, kOnePart};
}

}  // namespace

std::vector<raster::Draw> StandIns::draws_for(const FrameView& frame, const ItemSet& items) {
  std::vector<raster::Draw> draws;
  items.for_each([&](uint32_t item) {
    const uint32_t object = frame.items.object_of(item);
    const uint32_t cluster = frame.items.cluster_of(item);
    const Shape& shape = frame.pose.shape(object);
    const auto [entry, is_new] = meshes_.try_emplace({frame.pose.shape_index(object), cluster});
    Simplified& mesh = entry->second;
    if (is_new || mesh.revision != shape.revision) {
      mesh = {simplified(WeldedPart(shape, cluster), share_), shape.revision};
    }
    raster::Draw& draw = draws.emplace_back(frame.draw_of(item, {.fills_holes = true}));
    draw.geometry = &mesh.geometry;
    draw.part = 0;
  });
  return draws;
}

}  // namespace cull::queries
