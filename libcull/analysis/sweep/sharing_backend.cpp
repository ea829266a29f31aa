#include "libcull/analysis/sweep/sharing_backend.h"

#include <algorithm>
#include <map>
#include <utility>

#include "libcull/backend/frame_view.h"
#include "libcull/kernels/same_params.h"

namespace cull {
namespace {

/// All that decides a depth image within one view.
struct DepthKey {
  uint64_t drawn_over;  ///< The content of an earlier image, or 0.
  ItemSet items;
  DrawStyle style;
  raster::Ids ids;
  bool is_counted;

  bool operator==(const DepthKey&) const = default;
};

struct PyramidKey {
  uint64_t depth;
  kernels::PyramidParams params;

  bool operator==(const PyramidKey& other) const {
    return depth == other.depth && kernels::are_same_params(params, other.params);
  }
};

/// The handles of one kind in the workspace that does the work, with what each holds.
template <class Handle, class Key>
class SlotPool {
 public:
  struct Slot {
    Handle handle;
    uint64_t view = 0;
    std::optional<Key> key;
    uint64_t content = 0;  ///< Never 0, and never used again.
    WorkCounts work;
  };
  using Lease = std::shared_ptr<Slot>;

  /// Unless a slot has the key, `make(handle)` fills one and returns the work that it took.
  template <class Make>
  Lease find_or_make(uint64_t view, std::optional<Key> key, const Make& make) {
    auto slot = std::ranges::find_if(
        slots_, [&](const Lease& held) { return key && held->view == view && held->key == key; });
    if (slot != slots_.end()) return *slot;
    slot = std::ranges::find_if(
        slots_, [&](const Lease& held) { return held->view != view && held.use_count() == 1; });
    if (slot == slots_.end()) {
      slot = slots_.insert(slot, std::make_shared<Slot>(Slot{static_cast<Handle>(slots_.size())}));
    }
    const Handle handle = (*slot)->handle;
    **slot = {handle, view, std::move(key), ++contents_, make(handle)};
    return *slot;
  }

 private:
  std::vector<Lease> slots_;
  uint64_t contents_ = 0;
};

using DepthPool = SlotPool<DepthHandle, DepthKey>;
using PyramidPool = SlotPool<PyramidHandle, PyramidKey>;

struct SharedStore {
  std::unique_ptr<Workspace> workspace;
  DepthPool depths;
  PyramidPool pyramids;
  int sets = 0;
};

/// Turns its schedule's handles into those of the store.
class SharingWorkspace final : public Workspace {
 public:
  explicit SharingWorkspace(SharedStore& store) : store_(&store), inner_(store.workspace.get()) {}

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    bounds_ = &bounds;
    frame_ = frame;
    if (frame != nullptr) view_ = frame->serial;
    for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
  }

  Verdicts read_verdicts(SetHandle set) override { return inner_->read_verdicts(own(set)); }
  std::vector<uint32_t> read_list(SetHandle set) override { return inner_->read_list(own(set)); }
  const raster::Target& read_depth(DepthHandle depth) override {
    return inner_->read_depth(depths_.at(depth)->handle);
  }
  std::vector<int32_t> read_level(PyramidHandle pyramid, int level) override {
    return inner_->read_level(pyramids_.at(pyramid)->handle, level);
  }
  const CpuPyramid* host_pyramid(PyramidHandle pyramid) override {
    return inner_->host_pyramid(pyramids_.at(pyramid)->handle);
  }
  WorkCounts take_counts() override { return std::exchange(work_, {}); }

 private:
  SetHandle own(SetHandle set) {
    if (!sets_.contains(set)) sets_[set] = SetHandle{store_->sets++};
    return sets_[set];
  }
  std::optional<SetHandle> own(std::optional<SetHandle> set) {
    return set ? std::optional(own(*set)) : std::nullopt;
  }

  WorkCounts really_run(const Pass& pass) {
    inner_->submit({&pass, 1}, *bounds_, frame_);
    return inner_->take_counts();
  }

  void run(const DrawPass& pass) {
    ItemSet items = read_verdicts(pass.items).drawn;
    if (pass.except) items -= read_verdicts(*pass.except).drawn;
    const bool keeps = pass.load == raster::Load::keep;
    if (keeps && items.empty()) return;
    DepthPool::Lease& depth = depths_[pass.depth];
    DepthKey key{keeps ? depth->content : 0, std::move(items), pass.style, pass.ids,
                 pass.is_counted};
    depth = store_->depths.find_or_make(view_, std::move(key), [&](DepthHandle handle) {
      // Others may need the earlier image as it is.
      if (keeps) really_run(WriteDepthPass{{depth, &read_depth(pass.depth)}, handle});
      DrawPass draw = pass;
      draw.items = own(pass.items);
      draw.except = own(pass.except);
      draw.depth = handle;
      return really_run(draw);
    });
    work_ += depth->work;
  }

  void run(const WriteDepthPass& pass) {
    depths_[pass.depth] = store_->depths.find_or_make(view_, std::nullopt, [&](DepthHandle handle) {
      return really_run(WriteDepthPass{pass.image, handle});
    });
  }

  void run(const ReducePass& pass) {
    const DepthPool::Lease& depth = depths_.at(pass.depth);
    pyramids_[pass.pyramid] = store_->pyramids.find_or_make(
        view_, PyramidKey{depth->content, pass.params}, [&](PyramidHandle handle) {
          return really_run(ReducePass{depth->handle, handle, pass.params, pass.build});
        });
  }

  void run(const WriteSetPass& pass) { really_run(WriteSetPass{pass.items, own(pass.set)}); }

  void run(TestPass pass) {
    if (pass.pyramid) pass.pyramid = pyramids_.at(*pass.pyramid)->handle;
    pass.only = own(pass.only);
    pass.except = own(pass.except);
    pass.verdicts = own(pass.verdicts);
    work_ += really_run(pass);
  }

  SharedStore* store_;
  Workspace* inner_;
  std::map<SetHandle, SetHandle> sets_;
  std::map<DepthHandle, DepthPool::Lease> depths_;
  std::map<PyramidHandle, PyramidPool::Lease> pyramids_;
  WorkCounts work_;
  uint64_t view_ = 0;
  const PackedBounds* bounds_ = nullptr;  ///< These two are set while passes run.
  const FrameView* frame_ = nullptr;
};

class SharingBackend final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return inner_->name(); }
  [[nodiscard]] std::string device() const override { return inner_->device(); }
  void check_fits(const raster::Viewport& viewport, uint32_t item_count) const override {
    inner_->check_fits(viewport, item_count);
  }
  std::unique_ptr<Workspace> make_workspace() override {
    return std::make_unique<SharingWorkspace>(store_);
  }

 private:
  std::unique_ptr<Backend> inner_ = make_cpu_backend();
  SharedStore store_{inner_->make_workspace()};
};

}  // namespace

std::unique_ptr<Backend> make_sharing_backend() {
  return std::make_unique<SharingBackend>();
}

}  // namespace cull
