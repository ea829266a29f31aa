#include <fmt/format.h>

#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/test_dispatch.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/peers/atomic_an_item.h"

namespace cull::bench {
namespace {

using vulkan::CommandStream;

constexpr Scale kGpuMicroseconds{"us", 1e-6};

/// The median of the device's own times for what `record` records, each between two timestamps.
template <class Record>
double median_on_device(CommandStream& stream, const Record& record) {
  std::vector<vulkan::TimeAccount> accounts(stream.is_software() ? 3 : 200);
  for (vulkan::TimeAccount& account : accounts) {
    stream.charge(account = std::make_shared<double>(0), nullptr);
    record();
  }
  stream.charge(nullptr, nullptr);
  stream.download(stream.stage_zeros(sizeof(uint32_t)))();
  std::ranges::sort(accounts, {}, [](const auto& account) { return *account; });
  return *accounts[accounts.size() / 2];
}

vulkan::Slice upload_picture(CommandStream& stream, const Workload& workload,
                             const Workload::Frame& frame) {
  const raster::Target depth = workload.picture_of(frame);
  return stream.stage_copy(depth.depths(), depth.plane_size());
}

void time_pyramid(CommandStream& stream, const Workload& workload, Size size, double target,
                  Table& table) {
  Workload::Frame frame = workload.frames().front();
  frame.view.size = frame.view.texture_size = size;
  const vulkan::Slice depth = upload_picture(stream, workload, frame);
  const kernels::PyramidParams params = pyramid_params({}, frame.view);
  vulkan::DevicePyramid pyramid;
  const auto time = [&](Build build) {
    return median_on_device(stream, [&] { pyramid.build(stream, depth, params, build); });
  };
  const double peer = time(Build::level_a_pass);
  const double ours = time(Build::one_dispatch);
  const std::string name = fmt::format("gpu pyramid, {}x{}", size.width, size.height);
  table.add({.name = name, .scale = kGpuMicroseconds, .ours = ours, .target = target});
  table.add({name, kGpuMicroseconds, ours, peer, "a dispatch a level"});
}

void time_million_boxes(CommandStream& stream, const Workload& workload, Table& table) {
  constexpr uint32_t kBoxes = 1'000'000;
  const Workload::Frame& frame = workload.frames().front();
  const uint32_t item_count = workload.stage().items().count();
  std::vector<uint32_t> items(kBoxes);
  for (uint32_t box = 0; box < kBoxes; ++box) items[box] = box % item_count;
  const PackedBounds bounds =
      pack_listed_bounds({}, workload.stage().through(frame.view), ItemSet(item_count), items);
  const vulkan::Slice boxes = stream.stage_copy(bounds.words().data(), bounds.words().size());
  vulkan::DevicePyramid pyramid;
  pyramid.build(stream, upload_picture(stream, workload, frame), pyramid_params({}, frame.view),
                Build::one_dispatch);
  const kernels::TestParams params = occlusion_params({}, frame.view, frame.view, pyramid.params());
  const vulkan::Slice counts = stream.stage_zeros(kernels::kCounts * sizeof(uint64_t));

  vulkan::DeviceSet set = vulkan::DeviceSet::blank(stream, kBoxes, Output::list);
  const auto fresh_test = [&] {
    set.list_count = stream.stage_zeros(sizeof(uint32_t));
    return test_dispatch(stream, {params, kBoxes, boxes, &pyramid, nullptr, nullptr, set, counts});
  };
  const double peer = median_on_device(
      stream, [&] { stream.dispatch(peers::with_an_atomic_an_item(fresh_test(), kBoxes)); });
  const size_t listed_by_peer = set.read_list(stream)().size();
  const double ours = median_on_device(stream, [&] { stream.dispatch(fresh_test()); });
  const std::string name = "gpu test and compact, 1 M boxes";
  table.add({.name = name, .scale = kGpuMicroseconds, .ours = ours, .target = 17});
  table.add({name, kGpuMicroseconds, ours, peer, "an atomic an object"});
  table.explain(
      "gpu test and compact",
      fmt::format("The scene's oriented boxes over and over, {} MB in all, against the first "
                  "frame's pyramid; {}% are in the frustum. The peer is the same kernel without "
                  "verdict bits or counts. We list {} and it lists {}.",
                  boxes.bytes / 1'000'000, 100 * frame.in_frustum.size() / item_count,
                  set.read_list(stream)().size(), listed_by_peer));
}

void compare_gpu_kernels(const Workload& workload, Table& table) {
  const auto stream = std::make_shared<CommandStream>(VulkanOptions{});
  time_pyramid(*stream, workload, {1920, 1080}, 8, table);
  time_pyramid(*stream, workload, {3840, 2160}, 20, table);
  table.explain("gpu pyramid",
                fmt::format("On {}, by its timestamps: the median of warm runs on the same input. "
                            "The targets of the gpu rows are for an H100.",
                            stream->device_name()));
  time_million_boxes(*stream, workload, table);
}

const Comparison kGpuKernels{"gpu-kernels", compare_gpu_kernels, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
