#include "libcull/backend/vulkan/device_set.h"

namespace cull::vulkan {

DeviceSet DeviceSet::of(CommandStream& stream, const ItemSet& items) {
  DeviceSet set{.words = static_cast<uint32_t>(items.words().size())};
  Verdicts verdicts(32 * set.words);
  verdicts.mark_drawn(items);
  const auto staged = stream.stage<uint32_t>(kernels::kVerdictPlanes * set.plane_stride());
  uint32_t* plane = staged.values.data();
  for (const ItemSet* bits : {&verdicts.low, &verdicts.high, &verdicts.drawn}) {
    std::ranges::copy(bits->words(), plane);
    plane += set.plane_stride();
  }
  set.planes = staged.slice;
  return set;
}

DeviceSet DeviceSet::blank(CommandStream& stream, uint32_t item_count, Output output) {
  DeviceSet set{.words = ItemSet::words_for(item_count), .list_stride = words_per_entry(output)};
  set.planes = stream.allocate(kernels::kVerdictPlanes * set.plane_stride() * sizeof(uint32_t));
  if (set.list_stride == 0) return set;
  set.list_count = stream.stage_zeros(sizeof(uint32_t));
  set.list = stream.allocate(sizeof(uint32_t) * item_count * set.list_stride);
  return set;
}

size_t DeviceSet::plane_stride() const {
  return round_up<size_t>(words, kSliceAlignment / sizeof(uint32_t));
}

Slice DeviceSet::drawn() const {
  return planes.part(kernels::kDrawnPlane * plane_stride() * sizeof(uint32_t),
                     words * sizeof(uint32_t));
}

Later<Verdicts> DeviceSet::read_verdicts(CommandStream& stream) const {
  return [all = stream.download(planes), words = words, stride = plane_stride()] {
    Verdicts verdicts(32 * words);
    const uint32_t* plane = all().data();
    for (ItemSet* bits : {&verdicts.low, &verdicts.high, &verdicts.drawn}) {
      std::copy_n(plane, words, bits->words().begin());
      plane += stride;
    }
    return verdicts;
  };
}

Later<std::vector<uint32_t>> DeviceSet::read_list(CommandStream& stream) const {
  if (list_stride == 0) return at_hand(std::vector<uint32_t>());
  return [count = stream.download(list_count), all = stream.download(list), stride = list_stride] {
    const std::span<const uint32_t> entries = all().first(size_t{count()[0]} * stride);
    return std::vector<uint32_t>(entries.begin(), entries.end());
  };
}

}  // namespace cull::vulkan
