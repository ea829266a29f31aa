#include <map>
#include <utility>

#include "libcull/backend/backend.h"
#include "libcull/backend/cpu/visibility.h"
#include "libcull/backend/host_draw.h"

namespace cull {
namespace {

class CpuWorkspace final : public Workspace {
 public:
  CpuWorkspace(raster::Rasterizer& rasterizer, InstructionSet set)
      : rasterizer_(&rasterizer), instruction_set_(set) {}

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    bounds_ = &bounds;
    frame_ = frame;
    for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
  }

  Verdicts read_verdicts(SetHandle set) override { return sets_.at(set).verdicts; }
  std::vector<uint32_t> read_list(SetHandle set) override { return sets_.at(set).list; }
  const raster::Target& read_depth(DepthHandle depth) override { return depths_.at(depth); }

  std::vector<int32_t> read_level(PyramidHandle handle, int index) override {
    const CpuPyramid& pyramid = pyramids_.at(handle);
    const kernels::Level& level = pyramid.params().levels[index];
    std::vector<int32_t> texels;
    for (int y = 0; y < level.y.size; ++y) {
      texels.insert(texels.end(), pyramid.row(index, y), pyramid.row(index, y) + level.x.size);
    }
    return texels;
  }

  const CpuPyramid* host_pyramid(PyramidHandle pyramid) override { return &pyramids_.at(pyramid); }

  WorkCounts take_counts() override { return std::exchange(counts_, {}); }

 private:
  struct Set {
    Verdicts verdicts;
    std::vector<uint32_t> list;
  };

  [[nodiscard]] ItemSet chosen(std::optional<SetHandle> only,
                               std::optional<SetHandle> except) const {
    ItemSet items = only ? sets_.at(*only).verdicts.drawn : ItemSet::all(bounds_->count());
    if (except) items -= sets_.at(*except).verdicts.drawn;
    return items;
  }

  void run(const DrawPass& pass) {
    counts_ += draw_on_host(*rasterizer_, pass, chosen(pass.items, pass.except), *frame_,
                            depths_[pass.depth]);
  }

  void run(const WriteDepthPass& pass) { depths_[pass.depth] = *pass.image; }

  void run(const WriteSetPass& pass) {
    Set& set = sets_[pass.set] = {Verdicts(bounds_->count()), {}};
    set.verdicts.mark_drawn(pass.items);
  }

  void run(const ReducePass& pass) {
    pyramids_[pass.pyramid].build(depths_.at(pass.depth), pass.params, instruction_set_);
  }

  void run(const TestPass& pass) {
    const CpuPyramid* pyramid = pass.pyramid ? &pyramids_.at(*pass.pyramid) : nullptr;
    TestOutcome outcome = run_test(
        {pass.params, pyramid, *bounds_, chosen(pass.only, pass.except), instruction_set_});
    counts_.texels_read += outcome.texels_read;
    Set& set = sets_[pass.verdicts] = {std::move(outcome.verdicts), {}};
    if (pass.output == Output::list) set.list = set.verdicts.drawn.to_list();
    if (pass.output != Output::indirect) return;
    set.verdicts.drawn.for_each([&](uint32_t item) {
      set.list.insert(set.list.end(), {3 * bounds_->triangles(item), 1, 0, item});
    });
  }

  raster::Rasterizer* rasterizer_;
  InstructionSet instruction_set_;
  std::map<DepthHandle, raster::Target> depths_;
  std::map<PyramidHandle, CpuPyramid> pyramids_;
  std::map<SetHandle, Set> sets_;
  WorkCounts counts_;
  const PackedBounds* bounds_ = nullptr;  ///< These two are set while passes run.
  const FrameView* frame_ = nullptr;
};

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(InstructionSet set) : set_(set), rasterizer_(set) {}

  [[nodiscard]] std::string name() const override { return "cpu"; }
  [[nodiscard]] std::string device() const override { return std::string(name_of(set_)); }
  void check_fits(const raster::Viewport& /*viewport*/, uint32_t /*item_count*/) const override {}
  std::unique_ptr<Workspace> make_workspace() override {
    return std::make_unique<CpuWorkspace>(rasterizer_, set_);
  }

 private:
  InstructionSet set_;
  raster::Rasterizer rasterizer_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(InstructionSet set) {
  return std::make_unique<CpuBackend>(set);
}

}  // namespace cull
