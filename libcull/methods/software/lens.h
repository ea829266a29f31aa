#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/software/software_kernels.h"

namespace cull::software {

/// Projects boxes for one view, with the bias of `two-phase`.
struct Lens {
  Lens(const View& view, InstructionSet set) : kernels(&sight_kernels_for(set)) {
    static const Recipe kTwoPhase;
    params = occlusion_params(kTwoPhase, view, view, pyramid_params(kTwoPhase, view));
  }

  /// The pixels that a unit of area covers, facing the camera at a sight's depth.
  [[nodiscard]] float pixels_per_area(Sight sight) const {
    const kernels::Optics& optics = params.optics;
    const float shrinking =
        optics.divides != 0 ? (sight.depth - optics.depth_offset) / optics.depth_scale : 1;
    return std::abs(optics.scale_x * optics.scale_y) * shrinking * shrinking;
  }

  const SightKernels* kernels;
  kernels::TestParams params;
};

struct SeenItem {
  uint32_t item;
  Sight sight;
};

template <class Visit>
void for_each_bit(uint32_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

inline int area_of(Sight sight) {
  return std::max(sight.right - sight.left + 1, 0) * std::max(sight.bottom - sight.top + 1, 0);
}

}  // namespace cull::software
