#include "libcull/backend/vulkan/depth_image.h"

#include <bit>
#include <utility>

#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {

/// Calls `visit(first, end)` for ranges of an image's samples, from several threads.
template <class Visit>
void for_each_band(const raster::Target& image, const Visit& visit) {
  constexpr size_t kBand = size_t{1} << 15;
  const size_t count = image.plane_size() * image.viewport().samples;
  parallel_for(static_cast<int64_t>(divide_rounding_up(count, kBand)), 2,
               [&](int64_t band) { visit(band * kBand, std::min((band + 1) * kBand, count)); });
}

Slice stage_depth(CommandStream& stream, const raster::Target& image) {
  const auto staged = stream.stage<float>(image.plane_size() * image.viewport().samples);
  for_each_band(image, [&](size_t first, size_t end) {
    std::copy(image.depths() + first, image.depths() + end, &staged.values[first]);
  });
  return staged.slice;
}

Slice stage_keys(CommandStream& stream, const raster::Target& image) {
  const auto staged = stream.stage<uint32_t>(2 * image.plane_size() * image.viewport().samples);
  for_each_band(image, [&](size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      staged.values[2 * i] = ~image.ids()[i];
      staged.values[2 * i + 1] = std::bit_cast<uint32_t>(image.depths()[i]);
    }
  });
  return staged.slice;
}

void unpack_samples(std::span<const uint32_t> words, raster::Target& image) {
  for_each_band(image, [&](size_t first, size_t end) {
    if (!image.has_ids()) {
      std::memcpy(image.depths() + first, &words[first], (end - first) * sizeof(float));
      return;
    }
    for (size_t i = first; i < end; ++i) {
      image.ids()[i] = ~words[2 * i];
      image.depths()[i] = std::bit_cast<float>(words[2 * i + 1]);
    }
  });
}

}  // namespace

DepthImage::DepthImage(std::shared_ptr<CommandStream> stream, std::shared_ptr<SpareTargets> spares,
                       const raster::Viewport& viewport, raster::Ids ids)
    : stream_(std::move(stream)), spares_(std::move(spares)), viewport_(viewport), ids_(ids) {}

size_t DepthImage::bytes_for(const raster::Viewport& viewport, raster::Ids ids) {
  return size_t{ids == raster::Ids::kept ? 8U : 4U} * raster::Target::stride_for(viewport.width) *
         viewport.height * viewport.samples;
}

raster::Target& DepthImage::host() {
  if (!host_) {
    const auto spare =
        std::ranges::find_if(*spares_, [](const auto& each) { return each.use_count() == 1; });
    host_ = spare != spares_->end() ? *spare
                                    : spares_->emplace_back(std::make_shared<raster::Target>());
    host_->resize(viewport_, ids_);
  }
  return *host_;
}

void DepthImage::prefetch() {
  if (!is_on_host_ && !on_its_way_) on_its_way_ = stream_->download(samples_);
}

const raster::Target& DepthImage::image() {
  const std::lock_guard lock(stream_->mutex());
  if (!is_on_host_) {
    prefetch();
    const auto words = std::exchange(on_its_way_, {});
    unpack_samples(words(), host());
    is_on_host_ = true;
  }
  return *host_;
}

raster::Target& DepthImage::change_on_host(raster::Load load) {
  if (load == raster::Load::keep) image();
  is_on_host_ = true;
  on_its_way_ = {};
  samples_ = depth_ = {};
  return host();
}

const Slice& DepthImage::samples() {
  if (!samples_) samples_ = ids_ == raster::Ids::kept ? stage_keys(*stream_, *host_) : depth();
  return samples_;
}

const Slice& DepthImage::change_on_device(raster::Load load) {
  if (load == raster::Load::clear) {
    if (!samples_) samples_ = stream_->allocate(bytes_for(viewport_, ids_));
    stream_->zero(samples_);
  }
  samples();
  is_on_host_ = false;
  on_its_way_ = {};
  depth_ = ids_ == raster::Ids::kept ? Slice{} : samples_;
  return samples_;
}

const Slice& DepthImage::depth() {
  if (depth_) return depth_;
  if (is_on_host_) return depth_ = stage_depth(*stream_, *host_);
  depth_ = stream_->allocate(bytes_for(viewport_, raster::Ids::none));
  stream_->dispatch(over_columns(spirv_of(Shader::resolve), depth_));
  return depth_;
}

Dispatch DepthImage::over_columns(std::span<const uint32_t> spirv, const Slice& output) {
  const kernels::ImageConstants constants{viewport_.width, viewport_.height,
                                          viewport_.height * viewport_.samples,
                                          raster::Target::stride_for(viewport_.width)};
  return {.spirv = spirv,
          .push_constants = pushed(constants),
          .buffers = {samples(), output},
          .groups = {divide_rounding_up<uint32_t>(constants.stride, kernels::kGroupSize),
                     divide_rounding_up<uint32_t>(constants.rows, kernels::kCensusRows)}};
}

void DepthImage::copy_from(DepthImage& other) {
  if (!other.samples_) {
    change_on_host(raster::Load::clear) = other.image();
    return;
  }
  samples_ = stream_->allocate(other.samples_.bytes);
  stream_->copy(other.samples_, samples_);
  is_on_host_ = false;
  depth_ = ids_ == raster::Ids::kept ? Slice{} : samples_;
}

}  // namespace cull::vulkan
