#include "libcull/kernels/cpu_kernels.h"
#include "libcull/kernels/one_lane.h"
// After one_lane.h.
#include "libcull/kernels/depth_encoding.h"

namespace cull::kernels {

float decode_nearness(int encoding, int32_t nearness) {
  return one_lane::value_of(encoding, one_lane::splat(nearness))[0];
}

}  // namespace cull::kernels
