#include <deque>

#include "libcull/backend/proposer.h"
#include "libcull/backend/vulkan/device_parts.h"
#include "libcull/backend/vulkan/shaders.h"
#include "libcull/scene/view_geometry.h"

namespace cull::vulkan {
namespace {

/// Sums the picture up on the device, so that no image is read back.
class DeviceProposer final : public Proposer {
 public:
  explicit DeviceProposer(DeviceParts& parts) : parts_(&parts) {}

  void submit(const FrameView& frame, const ItemSet& items, const HeadStart& /*start*/) override {
    const bool fits = parts_->rasterizer.prepare(frame, raster::Ids::kept);
    waiting_.push_back(fits ? propose_on_device(frame, items) : propose_on_host(frame, items));
  }

  std::span<const Proposal> read() override {
    last_read_ = std::move(waiting_.front());
    waiting_.pop_front();
    return last_read_();
  }

 private:
  using Proposals = Later<std::span<const Proposal>>;

  Proposals propose_on_device(const FrameView& frame, const ItemSet& items) {
    CommandStream& stream = *parts_->stream;
    const raster::Viewport viewport = viewport_of(frame.view);
    if (!image_ || image_->viewport() != viewport) {
      image_ = parts_->make_image(viewport, raster::Ids::kept);
    }
    const DeviceSet set = DeviceSet::of(stream, items);
    const auto proposals = stream.stage<Proposal>(frame.items.count());
    std::ranges::fill(proposals.values, Proposal{});
    parts_->rasterizer.draw({frame, set}, raster::Load::clear, *image_, {});
    stream.dispatch(image_->over_columns(spirv_of(Shader::census), proposals.slice));
    parts_->rasterizer.propose_blended({frame, set}, *image_, proposals.slice);
    return [words = stream.download(proposals.slice), count = frame.items.count()] {
      return std::span(reinterpret_cast<const Proposal*>(words().data()), count);
    };
  }

  Proposals propose_on_host(const FrameView& frame, const ItemSet& items) {
    if (!on_host_) on_host_ = make_cpu_proposer();
    on_host_->submit(frame, items, {});
    const std::span<const Proposal> all = on_host_->read();
    return [kept = std::vector(all.begin(), all.end())] { return std::span(kept); };
  }

  DeviceParts* parts_;
  std::shared_ptr<DepthImage> image_;
  std::unique_ptr<Proposer> on_host_;
  std::deque<Proposals> waiting_;
  Proposals last_read_;
};

}  // namespace

std::unique_ptr<Proposer> make_device_proposer(DeviceParts& parts) {
  return std::make_unique<DeviceProposer>(parts);
}

}  // namespace cull::vulkan
