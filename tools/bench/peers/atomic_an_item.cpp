#include "tools/bench/peers/atomic_an_item.h"

#include "libcull/backend/vulkan/shader_interface.h"
#include "raster/aligned_vector.h"

namespace cull::peers {
namespace {
#include <spirv/atomic_an_item.h>
}  // namespace

vulkan::Dispatch with_an_atomic_an_item(vulkan::Dispatch test, uint32_t item_count) {
  test.spirv = atomic_an_item_spirv;
  test.groups = {divide_rounding_up<uint32_t>(item_count, kernels::kGroupSize), 1};
  return test;
}

}  // namespace cull::peers
