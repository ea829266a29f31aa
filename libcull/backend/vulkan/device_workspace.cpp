#include <map>
#include <numeric>
#include <utility>

#include "libcull/backend/host_draw.h"
#include "libcull/backend/vulkan/device_parts.h"
#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/test_dispatch.h"
#include "libcull/scene/view_geometry.h"

namespace cull::vulkan {
namespace {

/// Records passes, and never waits for the device unless something is read.
class DeviceWorkspace final : public Workspace {
 public:
  explicit DeviceWorkspace(DeviceParts& parts) : parts_(&parts), stream_(parts.stream.get()) {}

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    bounds_ = &bounds;
    frame_ = frame;
    for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
    staged_bounds_ = {};
    stream_->charge(nullptr, nullptr);
  }

  Verdicts read_verdicts(SetHandle set) override { return verdicts_later(set)(); }
  std::vector<uint32_t> read_list(SetHandle set) override { return list_later(set)(); }
  const raster::Target& read_depth(DepthHandle depth) override {
    return depths_.at(depth)->image();
  }
  std::vector<int32_t> read_level(PyramidHandle pyramid, int level) override {
    return pyramids_.at(pyramid).read_level(*stream_, level);
  }
  WorkCounts take_counts() override { return counts_later()(); }

  Later<Verdicts> verdicts_later(SetHandle set) override {
    return sets_.at(set).read_verdicts(*stream_);
  }
  Later<std::vector<uint32_t>> list_later(SetHandle set) override {
    return sets_.at(set).read_list(*stream_);
  }
  DepthRef depth_later(DepthHandle depth) override { return DepthRef(depths_.at(depth)); }

  Later<WorkCounts> counts_later() override {
    const auto words = stream_->download(counters());
    counters_ = {};
    return [words, so_far = std::exchange(counts_, std::make_shared<WorkCounts>())] {
      std::array<uint64_t, kernels::kCounts> counted{};
      std::memcpy(counted.data(), words().data(), sizeof counted);
      WorkCounts counts = *so_far;
      return counts +=
             {.fragments = std::reduce(counted.begin() + kernels::kCountFragments, counted.end()),
              .texels_read = counted[kernels::kCountTexels],
              .triangles = counted[kernels::kCountTriangles]};
    };
  }

 private:
  const Slice& counters() {
    if (!counters_) counters_ = stream_->stage_zeros(kernels::kCounts * sizeof(uint64_t));
    return counters_;
  }

  void charge(double GpuSeconds::* pass) {
    GpuSeconds& seconds = counts_->gpu_seconds;
    stream_->charge({counts_, &(seconds.*pass)}, {counts_, &seconds.upload});
  }

  [[nodiscard]] const DeviceSet* find_set(std::optional<SetHandle> handle) const {
    return handle ? &sets_.at(*handle) : nullptr;
  }

  /// The image to write to. One that a DepthRef still shows is left as it is, and copied if need
  /// be. `load` becomes `clear` if there is nothing to keep.
  DepthImage& writable(DepthHandle handle, const raster::Viewport& viewport, raster::Ids ids,
                       raster::Load& load) {
    stream_->charge(nullptr, nullptr);
    std::shared_ptr<DepthImage>& image = depths_[handle];
    const bool fits = image && image->viewport() == viewport && image->ids() == ids;
    if (fits && image.use_count() == 1) return *image;
    if (!fits) load = raster::Load::clear;
    const auto old = std::exchange(image, parts_->make_image(viewport, ids));
    if (load == raster::Load::keep) image->copy_from(*old);
    return *image;
  }

  void run(DrawPass pass) {
    DepthImage& image = writable(pass.depth, viewport_of(frame_->view), pass.ids, pass.load);
    if (!parts_->rasterizer.prepare(*frame_, pass.ids)) {
      ItemSet items = read_verdicts(pass.items).drawn;
      if (pass.except) items -= read_verdicts(*pass.except).drawn;
      *counts_ += draw_on_host(parts_->host_rasterizer, pass, items, *frame_,
                               image.change_on_host(pass.load));
      return;
    }
    if (pass.is_counted) charge(&GpuSeconds::draw);
    parts_->rasterizer.draw({*frame_, sets_.at(pass.items), find_set(pass.except), pass.style},
                            pass.load, image, pass.is_counted ? counters() : Slice{});
  }

  void run(const WriteDepthPass& pass) {
    raster::Load load = raster::Load::clear;
    const raster::Ids ids = pass.image->has_ids() ? raster::Ids::kept : raster::Ids::none;
    writable(pass.depth, pass.image->viewport(), ids, load).change_on_host(load) = *pass.image;
  }

  void run(const WriteSetPass& pass) {
    charge(&GpuSeconds::upload);
    sets_[pass.set] = DeviceSet::of(*stream_, pass.items);
  }

  void run(const ReducePass& pass) {
    charge(&GpuSeconds::reduce);
    pyramids_[pass.pyramid].build(*stream_, depths_.at(pass.depth)->depth(), pass.params,
                                  pass.build);
  }

  void run(const TestPass& pass) {
    charge(&GpuSeconds::test);
    const AlignedVector<float>& words = bounds_->words();
    if (!staged_bounds_) staged_bounds_ = stream_->stage_copy(words.data(), words.size());
    DeviceSet set = DeviceSet::blank(*stream_, bounds_->count(), pass.output);
    if (bounds_->count() > 0) {
      stream_->dispatch(
          test_dispatch(*stream_, {pass.params, bounds_->count(), staged_bounds_,
                                   pass.pyramid ? &pyramids_.at(*pass.pyramid) : nullptr,
                                   find_set(pass.only), find_set(pass.except), set, counters()}));
    }
    sets_[pass.verdicts] = std::move(set);
  }

  DeviceParts* parts_;
  CommandStream* stream_;
  std::map<DepthHandle, std::shared_ptr<DepthImage>> depths_;
  std::map<PyramidHandle, DevicePyramid> pyramids_;
  std::map<SetHandle, DeviceSet> sets_;
  Slice counters_;
  /// What the host counts, and the times as they arrive.
  std::shared_ptr<WorkCounts> counts_ = std::make_shared<WorkCounts>();

  // These are set while passes run.
  const PackedBounds* bounds_ = nullptr;
  const FrameView* frame_ = nullptr;
  Slice staged_bounds_;
};

}  // namespace

std::unique_ptr<Workspace> make_device_workspace(DeviceParts& parts) {
  return std::make_unique<DeviceWorkspace>(parts);
}

}  // namespace cull::vulkan
