#include <algorithm>
#include <bit>
#include <map>

#include "libcull/backend/backend.h"
#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/backend/host_depths.h"
#include "libcull/backend/vulkan/command_stream.h"
#include "libcull/backend/vulkan/shader_interface.h"

namespace cull::vulkan {
namespace {

constexpr size_t kWordBytes = 4;

template <class Value>
std::span<const std::byte> bytes_of(const Value& value) {
  return std::as_bytes(std::span(&value, 1));
}

/// The dispatches that make the levels, as a GPU is asked to divide them.
std::vector<kernels::ReduceConstants> reduce_steps(const kernels::PyramidParams& params,
                                                   Build build) {
  std::vector<kernels::ReduceConstants> steps;
  const int top = params.level_count - 1;
  if (params.base_is_depth == 0) steps.push_back({0, 0, 32, 0});
  for (int first = 1; first <= top;) {
    const int levels = build == Build::level_a_pass ? 1 : (build == Build::one_dispatch ? 6 : 4);
    const int last = std::min(first + levels - 1, top);
    // Each workgroup starts from 32x32 texels of its first level.
    steps.push_back({first, last, 32 >> (last - first), build == Build::one_dispatch ? 1 : 0});
    first = build == Build::one_dispatch ? top + 1 : last + 1;
  }
  return steps;
}

/// Reduces and tests on the device. Draws run on the host, and their depth is uploaded.
class VulkanWorkspace final : public Workspace {
 public:
  VulkanWorkspace(CommandStream& stream, raster::Rasterizer& rasterizer)
      : stream_(&stream), host_depths_(rasterizer) {
    stream.reserve(params_, std::max(sizeof(kernels::PyramidParams), sizeof(kernels::TestInputs)),
                   "parameters");
    stream.reserve(progress_, kWordBytes, "a counter");
    stream.reserve(texels_read_, sizeof(uint64_t), "a counter");
  }

  ~VulkanWorkspace() override {
    try {
      stream_->flush();                // Recorded commands must not outlive their buffers.
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost device runs nothing.
    }
  }

  void submit(std::span<const Pass> passes, const PackedBounds& bounds,
              const FrameView* frame) override {
    item_count_ = bounds.count();
    frame_ = frame;
    const auto words = std::as_bytes(std::span(bounds.words()));
    stream_->reserve(bounds_, words.size(), "the items' bounds");
    stream_->upload(bounds_, words);
    for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
  }

  Verdicts read_verdicts(SetHandle set) override {
    Verdicts verdicts(item_count_);
    const size_t words = verdicts.low.words().size();
    const auto planes =
        download<uint32_t>(sets_.at(set).planes, 0, kernels::kVerdictPlanes * words);
    const uint32_t* plane = planes.data();
    for (ItemSet* bits : {&verdicts.low, &verdicts.high, &verdicts.drawn}) {
      std::copy_n(plane, words, bits->words().begin());
      plane += words;
    }
    return verdicts;
  }

  std::vector<uint32_t> read_list(SetHandle handle) override {
    const Set& set = sets_.at(handle);
    if (set.list_stride == 0) return {};
    return download<uint32_t>(set.list, 1, download<uint32_t>(set.list, 0, 1)[0] * set.list_stride);
  }

  const raster::Target& read_depth(DepthHandle depth) override { return host_depths_.image(depth); }

  std::vector<int32_t> read_level(PyramidHandle handle, int index) override {
    const Pyramid& pyramid = pyramids_.at(handle);
    const kernels::Level& level = pyramid.params.levels[index];
    const auto padded = download<int32_t>(index == 0 ? *pyramid.base : pyramid.texels, level.offset,
                                          size_t{1} * level.stride * level.y.size);
    std::vector<int32_t> texels;
    for (auto row = padded.begin(); row != padded.end(); row += level.stride) {
      texels.insert(texels.end(), row, row + level.x.size);
    }
    return texels;
  }

  WorkCounts take_counts() override {
    const auto reads = download<uint32_t>(texels_read_, 0, 2);
    stream_->zero(texels_read_, sizeof(uint64_t));
    WorkCounts counts = host_depths_.take_counts();
    counts.texels_read = uint64_t{reads[1]} << 32 | reads[0];
    return counts;
  }

 private:
  struct Depth {
    Buffer bits;
    uint64_t revision = 0;
  };
  struct Pyramid {
    kernels::PyramidParams params{};
    Buffer texels;
    const Buffer* base = nullptr;
  };
  struct Set {
    Buffer planes;
    Buffer list;
    int list_stride = 0;
  };

  template <class Word>
  std::vector<Word> download(const Buffer& buffer, size_t first, size_t count) {
    std::vector<Word> words(count);
    stream_->download(buffer, std::as_writable_bytes(std::span(words)), first * kWordBytes);
    return words;
  }

  [[nodiscard]] size_t plane_bytes() const { return ItemSet::words_for(item_count_) * kWordBytes; }

  Set& reserve_set(SetHandle handle, Output output) {
    Set& set = sets_[handle];
    set.list_stride = words_per_entry(output);
    stream_->reserve(set.planes, kernels::kVerdictPlanes * plane_bytes(), "the verdicts");
    stream_->reserve(set.list, (1 + size_t{item_count_} * set.list_stride) * kWordBytes,
                     "the list");
    return set;
  }

  const Buffer& uploaded(DepthHandle handle) {
    Depth& depth = depths_[handle];
    if (depth.revision != host_depths_.revision(handle)) {
      depth.revision = host_depths_.revision(handle);
      const raster::Target& image = host_depths_.image(handle);
      const auto bytes =
          std::as_bytes(std::span(image.depths(), image.plane_size() * image.viewport().samples));
      stream_->reserve(depth.bits, bytes.size(), "the depth image");
      stream_->upload(depth.bits, bytes);
    }
    return depth.bits;
  }

  void run(const DrawPass& pass) {
    ItemSet items = read_verdicts(pass.items).drawn;
    if (pass.except) items -= read_verdicts(*pass.except).drawn;
    host_depths_.draw(pass, items, *frame_);
  }

  void run(const WriteDepthPass& pass) { host_depths_.write(pass); }

  void run(const WriteSetPass& pass) {
    const Set& set = reserve_set(pass.set, Output::bits);
    Verdicts verdicts(item_count_);
    verdicts.mark_drawn(pass.items);
    size_t offset = 0;
    for (const ItemSet* bits : {&verdicts.low, &verdicts.high, &verdicts.drawn}) {
      stream_->upload(set.planes, std::as_bytes(std::span(bits->words())), offset);
      offset += plane_bytes();
    }
  }

  void run(const ReducePass& pass) {
    const Buffer& depth = uploaded(pass.depth);
    Pyramid& pyramid = pyramids_[pass.pyramid];
    pyramid.params = pass.params;
    pyramid.base = pass.params.base_is_depth != 0 ? &depth : &pyramid.texels;
    stream_->reserve(pyramid.texels, storage_words(pass.params) * kWordBytes, "the pyramid");
    stream_->upload(params_, bytes_of(pass.params));
    for (const kernels::ReduceConstants& step : reduce_steps(pass.params, pass.build)) {
      const kernels::Level& last = pass.params.levels[step.last_level];
      stream_->dispatch(
          {.shader = Shader::reduce,
           .specialization = {step.last_level == 0 ? 1 : 0, pass.params.reduction, last.x.folds},
           .push_constants = std::bit_cast<std::array<int32_t, 4>>(step),
           .buffers = {&params_, &depth, &pyramid.texels, &progress_},
           .groups = {static_cast<uint32_t>(divide_rounding_up(last.x.size, step.tile)),
                      static_cast<uint32_t>(divide_rounding_up(last.y.size, step.tile))}});
    }
  }

  void run(const TestPass& pass) {
    const Set& set = reserve_set(pass.verdicts, pass.output);
    if (set.list_stride != 0) stream_->zero(set.list, kWordBytes);
    if (item_count_ == 0) return;
    const Pyramid* pyramid = pass.pyramid ? &pyramids_.at(*pass.pyramid) : nullptr;
    kernels::TestInputs inputs{.params = pass.params};
    for (int level = 0; pyramid != nullptr && level < pyramid->params.level_count; ++level) {
      inputs.level_offsets[level] = pyramid->params.levels[level].offset;
      inputs.level_strides[level] = pyramid->params.levels[level].stride;
    }
    stream_->upload(params_, bytes_of(inputs));

    const auto planes_of = [&](std::optional<SetHandle> handle) {
      return handle ? &sets_.at(*handle).planes : nullptr;
    };
    const kernels::TestConstants constants{static_cast<int>(item_count_), pass.only ? 1 : 0,
                                           pass.except ? 1 : 0, set.list_stride};
    constexpr uint32_t kGroupsARow = 65535;  // The most that every device allows.
    const uint32_t groups = divide_rounding_up<uint32_t>(item_count_, kernels::kGroupSize);
    const int occludes = pass.params.tests_occlusion;
    stream_->dispatch(
        {.shader = Shader::test,
         .specialization = {pass.params.shape, occludes * pass.params.lookup.footprint, occludes},
         .push_constants = std::bit_cast<std::array<int32_t, 4>>(constants),
         .buffers = {&params_, &bounds_, pyramid != nullptr ? pyramid->base : nullptr,
                     pyramid != nullptr ? &pyramid->texels : nullptr, planes_of(pass.only),
                     planes_of(pass.except), &set.planes, &set.list, &texels_read_},
         .groups = {std::min(groups, kGroupsARow), divide_rounding_up(groups, kGroupsARow)}});
  }

  CommandStream* stream_;
  HostDepths host_depths_;
  Buffer params_;
  Buffer bounds_;
  Buffer progress_;
  Buffer texels_read_;
  std::map<DepthHandle, Depth> depths_;
  std::map<PyramidHandle, Pyramid> pyramids_;
  std::map<SetHandle, Set> sets_;
  uint32_t item_count_ = 0;
  const FrameView* frame_ = nullptr;  ///< Set while passes run.
};

class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(const VulkanOptions& options) : device_(options), stream_(device_) {}

  [[nodiscard]] std::string name() const override { return "vulkan"; }
  [[nodiscard]] std::string device() const override { return device_.name(); }

  void check_fits(const raster::Viewport& viewport, uint32_t item_count) const override {
    device_.check_storage(kWordBytes * viewport.width * viewport.height * viewport.samples,
                          "the depth image");
    device_.check_storage(kWordBytes * kernels::kBoundsWords * item_count, "the items' bounds");
  }

  std::unique_ptr<Workspace> make_workspace() override {
    return std::make_unique<VulkanWorkspace>(stream_, rasterizer_);
  }

 private:
  Device device_;
  CommandStream stream_;
  raster::Rasterizer rasterizer_;
};

}  // namespace
}  // namespace cull::vulkan

namespace cull {

std::unique_ptr<Backend> make_vulkan_backend(const VulkanOptions& options) {
  return std::make_unique<vulkan::VulkanBackend>(options);
}

}  // namespace cull
