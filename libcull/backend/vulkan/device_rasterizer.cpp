#include "libcull/backend/vulkan/device_rasterizer.h"

#include "libcull/backend/proposer.h"
#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/shaders.h"
#include "libcull/backend/vulkan/test_dispatch.h"
#include "libcull/scene/view_geometry.h"

namespace cull::vulkan {
namespace {

static_assert(kernels::kCounts * sizeof(uint64_t) <= kPlaceholderBytes);

constexpr size_t kPrimitiveBytes = kernels::kPrimitiveWords * sizeof(int32_t);

/// DrawState with empty lists, and what fill.glsl declares after it.
struct FreshDrawState {
  FreshDrawState() {
    lists.batches = {0, 1, 1, 0};
    std::ranges::fill(lists.cut_batches, lists.batches);
    std::ranges::fill(lists.tiles, lists.batches);
  }

  kernels::DrawState lists{};
  std::array<uint64_t, kernels::kMostSamples> queued{};
};

}  // namespace

bool DeviceRasterizer::prepare(const FrameView& frame, raster::Ids ids) {
  if (!is_enabled_) return false;
  if (DepthImage::bytes_for(viewport_of(frame.view), ids) > stream_->largest_slice()) return false;
  std::erase_if(scenes_, [](const auto& entry) { return entry.first.expired(); });
  auto found = scenes_.find(frame.geometry.lifetime());
  if (found == scenes_.end()) {
    found = scenes_.emplace(frame.geometry.lifetime(), DeviceScene::upload(*stream_, frame)).first;
  }
  std::optional<DeviceScene>& scene = found->second;
  if (!scene) return false;
  scene->follow(*stream_, frame);
  reserve_queue(*scene);
  return true;
}

void DeviceRasterizer::reserve_queue(const DeviceScene& scene) {
  // Clipping and boxes can make more primitives than the scene has triangles.
  const size_t count = std::min<size_t>({16 * scene.drawn_triangles + (1 << 16), queued_triangles_,
                                         stream_->largest_slice() / kPrimitiveBytes});
  if (primitives_ && primitives_.bytes >= count * kPrimitiveBytes) return;
  primitives_ = stream_->allocate(count * kPrimitiveBytes);
  first_tiles_ = stream_->allocate(count * sizeof(int32_t));
}

void DeviceRasterizer::draw(const DeviceDraws& draws, raster::Load load, DepthImage& image,
                            const Slice& counts) {
  run(draws,
      {.kind = image.ids() == raster::Ids::kept ? kernels::kWritesKeys : kernels::kWritesDepth,
       .layers = kernels::kLayerOpaque | (draws.style.draws_blended ? kernels::kLayerBlended : 0),
       .samples = image.change_on_device(load),
       .counts = counts,
       .tally = counts,
       .order = load == raster::Load::clear ? Order::alongside : Order::after});
}

void DeviceRasterizer::propose_blended(const DeviceDraws& draws, DepthImage& image,
                                       const Slice& proposals) {
  run(draws, {.kind = kernels::kProposes,
              .layers = kernels::kLayerBlended,
              .samples = image.change_on_device(raster::Load::keep),
              .tally = proposals,
              .order = Order::after});
}

void DeviceRasterizer::run(const DeviceDraws& draws, const Output& output) {
  DeviceScene& scene = *scenes_.at(draws.frame.geometry.lifetime());
  const FreshDrawState fresh;
  const Slice state = stream_->stage_copy(&fresh);
  const Slice placed = scene.draws(*stream_, draws.frame, draws.style);
  const size_t batch_count = scene.item_batches.bytes / sizeof(kernels::ItemBatch);
  const kernels::GatherConstants gather{static_cast<int>(batch_count),
                                        draws.except != nullptr ? 1 : 0, output.layers,
                                        draws.style.as_boxes ? 1 : 0};
  stream_->dispatch(
      {.spirv = spirv_of(Shader::gather),
       .push_constants = pushed(gather),
       .buffers = {state, scene.listed, scene.batches, scene.item_batches, draws.items.drawn(),
                   draws.except != nullptr ? draws.except->drawn() : Slice{}, output.counts},
       .groups = rows_of_groups(divide_rounding_up<size_t>(batch_count, kernels::kGroupSize)),
       .order = output.order});

  const raster::Viewport viewport = viewport_of(draws.frame.view);
  const int stride = raster::Target::stride_for(viewport.width);
  Dispatch dispatch{
      .specialization = {output.kind, scene.has_masks ? 1 : 0},
      .buffers = {state, scene.listed, scene.batches, placed, scene.vertices, scene.triangles,
                  scene.alpha, primitives_, first_tiles_, output.samples, output.tally}};
  const auto run_list = [&](Shader shader, size_t list) {
    dispatch.spirv = spirv_of(shader);
    dispatch.indirect_groups = state.part(list, sizeof(kernels::WorkList));
    stream_->dispatch(dispatch);
  };
  for (int sample = 0; sample < viewport.samples; ++sample) {
    dispatch.push_constants = pushed(kernels::RasterConstants{
        .grid = raster::sample_grid(viewport, sample),
        .batch_count = gather.batch_count,
        .sample_index = sample,
        .first_sample = sample * stride * viewport.height,
        .stride = stride,
        .fills_holes = draws.style.fills_holes ? 1 : 0,
        .most_primitives = static_cast<int>(primitives_.bytes / kPrimitiveBytes),
        .decal_ulps = kDecalUlps});
    using kernels::DrawState;
    const size_t list = sample * sizeof(kernels::WorkList);
    run_list(Shader::set_up, offsetof(DrawState, batches));
    run_list(Shader::clip, offsetof(DrawState, cut_batches) + list);
    run_list(Shader::fill, offsetof(DrawState, tiles) + list);
  }
}

}  // namespace cull::vulkan
