#include "libcull/backend/cpu/cpu_pyramid.h"

#include <algorithm>

#include "raster/parallel.h"

namespace cull {

size_t storage_words(const kernels::PyramidParams& params) {
  const kernels::Level& top = params.levels[params.level_count - 1];
  return top.offset + size_t{1} * top.stride * top.y.size;
}

void CpuPyramid::build(const raster::Target& depth, const kernels::PyramidParams& params,
                       InstructionSet set) {
  params_ = params;
  texels_.resize(std::max<size_t>(storage_words(params), 1));
  const auto* depth_bits = reinterpret_cast<const int32_t*>(depth.depths());
  view_.texels = texels_.data();
  view_.base = params.base_is_depth != 0 ? depth_bits : texels_.data();

  const kernels::CpuKernels& loops = cpu_kernels_for(set);
  for (int index = 0; index < params.level_count; ++index) {
    const kernels::Level& level = params.levels[index];
    view_.offsets[index] = level.offset;
    view_.strides[index] = level.stride;
    if (index == 0 && params.base_is_depth != 0) continue;

    // Waking threads costs about as much as reducing this many texels.
    constexpr int kTexelsAJob = 1 << 15;
    const int jobs = std::clamp(level.x.source_size * level.y.source_size / kTexelsAJob, 1,
                                omp_get_max_threads());
    parallel_for(jobs, 1, [&](int64_t job) {
      loops.reduce({.params = &params_,
                    .level = index,
                    .source = index == 0 ? depth_bits : row(index - 1, 0),
                    .source_stride = index == 0 ? depth.stride() : view_.strides[index - 1],
                    .texels = texels_.data(),
                    .first_row = static_cast<int>(level.y.size * job / jobs),
                    .end_row = static_cast<int>(level.y.size * (job + 1) / jobs)});
    });
  }
}

}  // namespace cull
