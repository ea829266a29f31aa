#include "libcull/backend/vulkan/device_scene.h"

#include <map>

#include "libcull/backend/vulkan/shader_interface.h"

namespace cull::vulkan {
namespace {

using raster::Geometry;
using raster::Point3;

static_assert(raster::kBatchVertices <= kernels::kGroupSize);

template <class Visit>
void for_each_batch(const Geometry& geometry, size_t parts, const Visit& visit) {
  for (uint32_t part = 0; part < parts; ++part) {
    for (const Geometry::Batch& batch : geometry.batches(part)) visit(batch);
  }
}

void append_positions(const Geometry& geometry, size_t parts, std::vector<Point3>& positions) {
  for_each_batch(geometry, parts, [&](const Geometry::Batch& batch) {
    for (int i = 0; i < batch.vertex_count; ++i) {
      positions.push_back({geometry.coordinates(batch, 0)[i], geometry.coordinates(batch, 1)[i],
                           geometry.coordinates(batch, 2)[i]});
    }
  });
}

/// The arrays of a DeviceScene, as they are put together.
struct SceneArrays {
  struct ShapeStart {
    size_t vertex;
    size_t part;
  };

  kernels::DeviceMask add_mask(const raster::AlphaMask& mask) {
    kernels::DeviceMask added{.wrap_u = static_cast<int>(mask.wrap_u),
                              .wrap_v = static_cast<int>(mask.wrap_v),
                              .factor = mask.factor,
                              .cutoff = mask.cutoff};
    if (!mask.image) return added;
    const auto [place, is_new] = image_words.emplace(mask.image.get(), alpha.size() / 4);
    if (is_new) alpha.insert(alpha.end(), mask.image->texels.begin(), mask.image->texels.end());
    alpha.resize(round_up<size_t>(alpha.size(), 4));
    added.first_word = static_cast<int>(place->second);
    added.width = mask.image->width;
    added.height = mask.image->height;
    return added;
  }

  ShapeStart add(const Geometry& geometry, const Mesh& mesh) {
    const ShapeStart start{vertices.size(), part_batches.size()};
    const size_t parts = mesh.cluster_starts.size();
    const Material& material = mesh.material;
    kernels::DeviceBatch next{
        .layer =
            material.opacity == Opacity::blended ? kernels::kLayerBlended : kernels::kLayerOpaque,
        .mask = material.has_holes ? add_mask(material.mask) : kernels::DeviceMask{}};
    append_positions(geometry, parts, vertices);
    const auto add_batch = [&](const Geometry::Batch& batch) {
      next.first_vertex = static_cast<int>(start.vertex + batch.first_vertex);
      next.vertex_count = batch.vertex_count;
      next.first_coordinate = material.has_holes ? static_cast<int>(vertices.size()) : -1;
      int first = 0;
      do {
        next.first_triangle = static_cast<int>(triangles.size()) + first;
        next.triangle_count = std::min(batch.triangle_count - first, kernels::kGroupSize);
        batches.push_back(next);
      } while ((first += kernels::kGroupSize) < batch.triangle_count);
      std::copy_n(geometry.triangles(batch), batch.triangle_count, std::back_inserter(triangles));
      for (int i = 0; material.has_holes && i < batch.vertex_count; ++i) {
        const Eigen::Vector3f& point = mesh.mask_coordinates[geometry.source_vertex(batch, i)];
        vertices.push_back({point.x(), point.y(), point.z()});
      }
    };
    for (uint32_t part = 0; part < parts; ++part) {
      part_batches.push_back(static_cast<int>(batches.size()));
      std::ranges::for_each(geometry.batches(part), add_batch);
      // A part with no triangles can still be drawn as its box.
      if (geometry.batches(part).empty()) add_batch({});
    }
    return start;
  }

  std::vector<Point3> vertices;
  std::vector<raster::PackedTriangle> triangles;
  std::vector<uint8_t> alpha;
  std::vector<kernels::DeviceBatch> batches;
  std::vector<int> part_batches;
  std::map<const raster::AlphaImage*, size_t> image_words;
};

}  // namespace

std::optional<DeviceScene> DeviceScene::upload(CommandStream& stream, const FrameView& frame) {
  DeviceScene scene;
  SceneArrays arrays;
  arrays.add(SceneGeometry::unit_box(), {});
  std::vector<SceneArrays::ShapeStart> starts;
  for (const Shape& shape : frame.pose.shapes()) {
    starts.push_back(arrays.add(frame.geometry.geometry(starts.size()), *shape.mesh));
    scene.has_masks = scene.has_masks || shape.mesh->material.has_holes;
  }
  arrays.part_batches.push_back(static_cast<int>(arrays.batches.size()));
  const auto batches_of = [&](uint32_t item) {
    const size_t part = starts[frame.pose.shape_index(frame.items.object_of(item))].part +
                        frame.items.cluster_of(item);
    return std::pair{arrays.part_batches[part], arrays.part_batches[part + 1]};
  };
  size_t batch_count = 0;
  for (uint32_t item = 0; item < frame.items.count(); ++item) {
    batch_count += batches_of(item).second - batches_of(item).first;
    scene.drawn_triangles += frame.items.triangle_count(item);
  }

  // Besides the device's limit: one that leaves a small GPU room, and keeps indices within an int.
  const size_t most = std::min(stream.largest_slice(), size_t{512} << 20);
  if (std::max({std::span(arrays.vertices).size_bytes(), std::span(arrays.triangles).size_bytes(),
                arrays.alpha.size(), std::span(arrays.batches).size_bytes(),
                2 * batch_count * sizeof(kernels::ItemBatch),
                frame.items.count() * sizeof(kernels::DeviceDraw)}) > most) {
    return std::nullopt;
  }

  const auto staged = [&](const auto& all) { return stream.stage_copy(all.data(), all.size()); };
  scene.vertices = staged(arrays.vertices);
  scene.triangles = staged(arrays.triangles);
  scene.alpha = staged(arrays.alpha);
  scene.batches = staged(arrays.batches);
  const auto item_batches = stream.stage<kernels::ItemBatch>(batch_count);
  auto next = item_batches.values.begin();
  for (uint32_t item = 0; item < frame.items.count(); ++item) {
    for (auto [batch, end] = batches_of(item); batch < end; ++batch) {
      *next++ = {static_cast<int>(item), batch};
    }
  }
  scene.item_batches = item_batches.slice;
  scene.listed = stream.allocate(2 * scene.item_batches.bytes);
  for (const uint32_t shape : frame.geometry.deforming_shapes()) {
    scene.deforming_.push_back({shape, frame.geometry.revision(shape), starts[shape].vertex});
  }
  return scene;
}

void DeviceScene::follow(CommandStream& stream, const FrameView& frame) {
  Order order = Order::after;
  std::vector<Point3> positions;
  for (auto& [shape, revision, first_vertex] : deforming_) {
    if (revision == frame.geometry.revision(shape)) continue;
    revision = frame.geometry.revision(shape);
    positions.clear();
    append_positions(frame.geometry.geometry(shape),
                     frame.pose.shapes()[shape].mesh->cluster_starts.size(), positions);
    const Slice moved = stream.stage_copy(positions.data(), positions.size());
    stream.copy(moved, vertices.part(first_vertex * sizeof(Point3), moved.bytes), order);
    order = Order::alongside;
  }
}

const Slice& DeviceScene::draws(CommandStream& stream, const FrameView& frame,
                                const DrawStyle& style) {
  std::erase_if(placed_, [&](const Placed& each) { return each.frame_serial != frame.serial; });
  const auto found = std::ranges::find(placed_, style, &Placed::style);
  if (found != placed_.end()) return found->draws;

  const auto staged = stream.stage<kernels::DeviceDraw>(frame.items.count());
  parallel_for(frame.items.count(), 128, [&](int64_t item) {
    const raster::Draw draw = frame.draw_of(item, style);
    staged.values[item] = {draw.transform, draw.bias, draw.keep};
  });
  placed_.push_back({frame.serial, style, staged.slice});
  return placed_.back().draws;
}

}  // namespace cull::vulkan
