#include "libcull/methods/pvs/pvs_file.h"

// Random bytes never pass the checksum, so they also go straight to the content's reader.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const auto read : {pvs::from_file_bytes, pvs::from_content}) {
    try {
      const pvs::BakedSets baked = read(bytes);
      for (const Eigen::Vector3d& point : {baked.layout.region.min(), baked.layout.region.max()}) {
        static_cast<void>(baked.sets.set_of(baked.sets.cell_holding(baked.layout.unit_at(point))));
      }
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}
