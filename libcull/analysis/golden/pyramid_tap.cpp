#include "libcull/analysis/golden/pyramid_tap.h"

namespace cull {
namespace {

class TappedWorkspace final : public Workspace {
 public:
  TappedWorkspace(std::unique_ptr<Workspace> inner, PyramidTap& tap)
      : inner_(std::move(inner)), tap_(&tap) {}

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    inner_->submit(passes, bounds, frame);
    for (const Pass& pass : passes) {
      if (const auto* reduce = std::get_if<ReducePass>(&pass)) tap_->last = {inner_.get(), *reduce};
    }
  }

  Verdicts read_verdicts(SetHandle set) override { return inner_->read_verdicts(set); }
  std::vector<uint32_t> read_list(SetHandle set) override { return inner_->read_list(set); }
  const raster::Target& read_depth(DepthHandle depth) override { return inner_->read_depth(depth); }
  std::vector<int32_t> read_level(PyramidHandle pyramid, int level) override {
    return inner_->read_level(pyramid, level);
  }
  WorkCounts take_counts() override { return inner_->take_counts(); }

 private:
  std::unique_ptr<Workspace> inner_;
  PyramidTap* tap_;
};

}  // namespace

std::unique_ptr<Workspace> PyramidTap::make_workspace() {
  return std::make_unique<TappedWorkspace>(inner_->make_workspace(), *this);
}

}  // namespace cull
