#include "libcull/methods/shader/shader_backend.h"

#include <utility>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/backend/frame_view.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/scene/error.h"

namespace cull {

class ShaderBackend::ShaderWorkspace final : public Workspace {
 public:
  explicit ShaderWorkspace(ShaderBackend& owner)
      : owner_(&owner), drawing_(owner.drawing_->make_workspace()) {}

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    bounds_ = &bounds;
    frame_ = frame;
    for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
  }

  Verdicts read_verdicts(SetHandle set) override { return sets_.at(set); }
  std::vector<uint32_t> read_list(SetHandle set) override {
    const int stride = words_per_entry(owner_->rig_->recipe().output.kind);
    std::vector<uint32_t> list;
    sets_.at(set).drawn.for_each([&](uint32_t item) { list.insert(list.end(), stride, item); });
    return list;
  }
  const raster::Target& read_depth(DepthHandle depth) override {
    return drawing_->read_depth(depth);
  }
  std::vector<int32_t> read_level(PyramidHandle /*pyramid*/, int /*level*/) override {
    throw SystemError("a shader's pyramid cannot be read back");
  }
  WorkCounts take_counts() override { return drawing_->take_counts(); }

 private:
  void pass_on(const Pass& pass) { drawing_->submit({&pass, 1}, *bounds_, frame_); }

  void run(const DrawPass& pass) {
    depth_views_[pass.depth] = frame_->view;
    pass_on(pass);
  }

  void run(const WriteDepthPass& pass) {
    depth_views_[pass.depth] = frame_->view;
    pass_on(pass);
  }

  void run(const WriteSetPass& pass) {
    (sets_[pass.set] = Verdicts(bounds_->count())).mark_drawn(pass.items);
    pass_on(pass);
  }

  void run(const ReducePass& pass) {
    pyramid_view_ = depth_views_.at(pass.depth);
    owner_->rig_->reduce(owner_->pyramid_, read_depth(pass.depth), pyramid_view_, frame_->frame);
  }

  void run(const TestPass& pass) {
    ShaderRig& rig = *owner_->rig_;
    const bool is_early = std::exchange(owner_->is_first_test_, false) &&
                          rig.recipe().shader->replaces(ShaderPhase::early);
    // An early shader has its own record of what was visible.
    ItemSet wanted =
        pass.only && !is_early ? sets_.at(*pass.only).drawn : ItemSet::all(bounds_->count());
    if (pass.except) wanted -= sets_.at(*pass.except).drawn;
    kernels::TestParams frustum = pass.params;
    frustum.tests_occlusion = 0;
    Verdicts verdicts = run_test({frustum, nullptr, *bounds_, wanted}).verdicts;

    if (pass.pyramid || is_early) {
      const ItemSet tested = verdicts.drawn - exempt_items(rig.recipe(), *frame_);
      const View lookup = pass.pyramid ? lookup_view() : frame_->view;
      ShaderPyramid& pyramid = pass.pyramid ? owner_->pyramid_ : rig.empty_pyramid();
      verdicts.mark_occluded(tested -
                             rig.drawn_by(is_early ? ShaderPhase::early : ShaderPhase::test,
                                          {frame_->view, lookup, pyramid, *bounds_}, tested));
    }
    pass_on(WriteSetPass{verdicts.drawn, pass.verdicts});
    sets_[pass.verdicts] = std::move(verdicts);
  }

  [[nodiscard]] View lookup_view() const {
    View view = owner_->rig_->recipe().schedule.previous_matrices ? pyramid_view_ : frame_->view;
    view.size = pyramid_view_.size;
    view.texture_size = pyramid_view_.texture_size;
    return view;
  }

  ShaderBackend* owner_;
  std::unique_ptr<Workspace> drawing_;
  std::map<SetHandle, Verdicts> sets_;
  std::map<DepthHandle, View> depth_views_;
  View pyramid_view_;
  const PackedBounds* bounds_ = nullptr;  ///< These two are set while passes run.
  const FrameView* frame_ = nullptr;
};

std::unique_ptr<Workspace> ShaderBackend::make_workspace() {
  return std::make_unique<ShaderWorkspace>(*this);
}

}  // namespace cull
